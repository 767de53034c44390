"""The status function, on made-up records."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ledger.evidence import Evidence
from ledger.samples import BUG

from fixedin.ledger.fixes import fixed_in
from fixedin.ledger.status import status
from fixedin.model.cells import Kind, Resolution
from fixedin.model.swaps import Culprit, SwapOutcome
from fixedin.util.errors import InputError
from fixedin.workspace.release_table import Need, Release, ReleaseTable, pack

COMES_AND_GOES = "1.0P 1.1F 1.2F 1.3P 1.4O 1.5F 1.6B 1.7B 1.8P 1.9P 1.10F 1.11B"


def test_a_bug_that_comes_and_goes():
    toy = Evidence("toy", COMES_AND_GOES)
    assert toy.map("0.9 1.0 1.1 1.1.5 1.2.1 1.3 1.3.1 1.4 1.6 1.8.1 1.9.1 1.11 1.12") == "pPFf.P..Xp.Xf"
    assert toy.ask("0.9").reason == "first seen in toy 1.1"
    assert (toy.ask("1.3.1").inferred, toy.ask("1.3.1").evidence) == (True, None)
    assert [fixed_in(toy.fixes({"toy": v})) for v in ("1.1", "1.5", "1.10")] == [
        {"toy": "1.3"},
        {"toy": "1.8"},
        {},
    ]
    assert toy.finder.last_good("demo", {"toy": "1.10"}) == {"toy": "1.9"}
    assert [(str(fix), fix.returns_in) for fix in toy.fixes()] == [
        ("toy 1.3", {"toy": "1.5"}),
        ("toy 1.8", {"toy": "1.10"}),
    ]


def test_a_specifier_gets_the_answer_that_holds_for_all_its_releases():
    toy = Evidence("toy", COMES_AND_GOES)
    assert toy.map(">=1.1,<=1.2 >=1.10 >1.11 <=1.0 <1.0 ==0.9.* >=1.8,<1.9") == "fffpppp"
    assert toy.map(">=1.3 >=1.8 ~=1.8 <1.1 >1.0,<=1.2 !=1.1 >2,<1") == "......."
    assert "no exact version is given for toy" in status(toy.claims, {}).reason


def test_spellings_of_one_release_read_alike():
    assert Evidence("toy", "1.9F 2.0.0P").map("1.9.0 1.9+cu117 2 2.0rc1 vendor") == "FFP.."
    assert Evidence("toy", "1.0P 2.0F").map("vendor ===vendor") == ".."


def test_a_range_with_no_start_clears_nothing_before_it():
    answer = Evidence("toy", "1.0F 2.0P").ask("0.5")
    assert answer.status == "untested" and "no older release gave an answer" in answer.reason


def test_context_limits_no_claim_until_it_alone_makes_a_difference():
    bug = Evidence("a b", "1/5F 2/5P")
    assert (bug.claims.causes, bug.map("1/5 1/9 1/1 3/9")) == (("a",), "Fffp")
    bug.add("1/6P")
    assert (bug.claims.causes, bug.map("1/9 1/1")) == (("a", "b"), "p.")


def test_a_named_cause_needs_no_edge_and_hides_no_other():
    assert Evidence("a b", "1/5F").map("2/1") == "."
    assert Evidence("a b", "1/5F", causes="a").map("2/1") == "f"
    assert Evidence("a b", "1/5F 1/6P", causes="a").map("1/7") == "p"


# aa 1.1 needs bb 1.1, aa 1.2 needs bb 1.2, and aa 1.3 fails beside any.
CROSS = "1.0/1.1P 1.1/1.1P 1.2/1.1F 1.3/1.1F 1.2/1.0F 1.2/1.2P 1.2/1.3P"


def test_a_fix_is_not_claimed_beside_a_failing_release_that_it_was_not_run_with():
    bug = Evidence("aa bb", CROSS)
    assert bug.map("1.3/1.3 1.1/1.0 1.1/1.3 1.3/1.0") == "..pf"
    assert fixed_in(bug.fixes({"aa": "1.3", "bb": "1.1"})) == {}
    assert fixed_in(bug.fixes({"aa": "1.2", "bb": "1.1"})) == {"bb": "1.2"}


def test_corners_claim_what_lies_between_them():
    bug = Evidence("a b", "1/1F 1/2P 3/1F 3/2P 4/1F 5/1P")
    assert bug.map("2/1 2/2 2/7 4/2 5/2") == "fpp.p"


def test_causes_that_are_named_as_a_clash_need_no_corners_until_one_contradicts():
    bug = Evidence("aa bb", CROSS, causes=["aa", "bb"])
    assert bug.map("1.3/1.3") == "p"
    assert bug.add("1.3/1.2F").map("1.3/1.3") == "f"
    assert bug.finder.final_fixes("demo") == {}
    assert [str(fix) for fix in bug.fixes()] == ["bb 1.2 for aa 1.2"]


def test_two_packages_that_moved_together_are_no_alternatives():
    bug = Evidence("a b", "1/1F 2/2P")
    assert (bug.map("2/1 1/2 3/3"), fixed_in(bug.fixes())) == ("..p", {})
    assert not bug.ask("3/3").confirmed


def test_an_edge_is_confirmed_by_a_swap_or_by_locks_that_differ_in_nothing_else():
    assert Evidence("toy", "1F 2P").ask("3").reason == "fixed in toy 2"
    bug = Evidence("toy", "1F").add("2P", helper="2.0")
    assert bug.ask("3").reason == "fixed in toy 2 (unconfirmed)"
    assert bug.swap(SwapOutcome.CONFIRMED).ask("3").confirmed


def test_a_blamed_package_is_a_cause():
    bug = Evidence("toy", "1F").add("2P", helper="2.0")
    bug.swap(SwapOutcome.REFUTED, (Culprit(package="helper", good="2.0", bad="1.0"),))
    assert [bug.map("1 2", helper=version) for version in ("1.0", "2.0", "")] == ["Ff", "pP", ".."]
    assert fixed_in(bug.fixes({"toy": "2", "helper": "1.0"})) == {"helper": "2.0"}


def test_a_refuted_edge_with_no_culprit_clears_nothing():
    bug = Evidence("toy", "1F").add("2P 3P", helper="2.0").swap(SwapOutcome.REFUTED)
    assert (bug.map("2 3 4"), fixed_in(bug.fixes())) == ("...", {})
    assert "not because of toy" in bug.ask("2").reason


@pytest.mark.parametrize(
    ("cells", "fields", "words"),
    [
        ("3?", {}, "flaky"),
        ("3F", {"to": "stale"}, "stale: edited"),
        ("3F", {"resolution": Resolution.STACK}, "in a stack file"),
        ("3F", {"resolution": Resolution.LATEST}, "newest dependencies"),
    ],
)
def test_no_all_clear_reaches_across_a_sign_of_the_bug(cells, fields, words):
    bug = Evidence("toy", "1F 2P 4P").add(cells, **fields)
    assert bug.map("2 2.5 3 3.5 5") == "P...p" and words in bug.ask("3").reason


def test_a_failure_elsewhere_outweighs_a_pass_at_the_same_pins():
    assert Evidence("toy", "1F 2P").add("2F", resolution=Resolution.LATEST).map("2") == "."


def test_a_flaky_bug_needs_many_passes():
    bug = Evidence("toy", "1F 2?").add("3P", attempts=3)
    assert bug.map("3 4") == ".f" and "too few times" in bug.ask("3").reason


def test_stale_records_say_so():
    assert "records are stale" in Evidence("toy").add("1F", to="stale").ask("2").reason


def test_a_pass_on_a_machine_that_hides_the_bug_is_no_fix():
    gpu = Evidence("toy", "1F 3P", device="Tesla T4").add("1P 2P")
    assert gpu.map("1 2 3") == "F.P" and gpu.claims.causes == ("toy",)
    assert Evidence("toy", "1F").add("2P", platform="macos-arm64").map("2") == "f"
    both = Evidence("toy", "1F 2F 5P").add("1F 2P 3P", platform="macos-arm64")
    assert both.map("2 3 6") == "F.p"


def test_python_is_a_cause_only_where_it_alone_differs():
    bug = Evidence("toy", "1F 2P", python="3.8")
    assert bug.map("1", python="3.12.1") == "F"
    bug.add("1P", python="3.11")
    assert [bug.map("1", python=python) for python in ("3.8.10", "3.11", "3.12", "")] == list("FPp.")


def test_real_verdicts_outrank_a_stand_in():
    bug = Evidence("toy", "2F 4F").add("1F 3P 5P", kind=Kind.STAND_IN)
    assert bug.map("1 3 5 6") == "FfPp"
    assert [bug.ask(version).evidence for version in "135"] == ["simulated", "measured", "simulated"]


def test_a_fix_that_only_fails_its_smoke_test_here_says_so_or_is_not_named():
    here = {"lib": "1", "base": "9"}
    bug = Evidence("lib base", "1/1F 1/9F 2/1P").add("2/9F", to="smoke", kind=Kind.SMOKE)
    assert bug.fixes(here)[0].needs == ("lib 2 fails a smoke test with base 9",)
    bug.causes = ("lib", "base")
    assert fixed_in(bug.fixes(here)) == {}


def test_requirements_rule_a_combination_out_and_a_fix_says_what_it_needs():
    bug = Evidence("lib base", "1/1F 1/2F").add(
        "2/2P", requires={"lib": ("Base>=2", "base>=9; os_name=='x'")}
    )
    assert (bug.map("2/1 2/0.5 2/3"), bug.ask("2/1").reason) == ("xxp", "lib 2 needs base>=2")
    here = {"lib": "1", "base": "1"}
    assert (fixed_in(bug.fixes(here)), len(bug.fixes(here)[0].needs)) == ({"lib": "2"}, 1)


def test_the_table_rules_out_releases_that_were_never_run():
    bug = Evidence("lib base", "1/1F 1/2F")
    needs = {
        "1": [],
        "2": [Need("base", ">=2")],
        "3": [Need("base", ">=2")],
        "4": [Need("base", ">=2", True)],
    }
    bug.table = ReleaseTable({"lib": pack((Release(v, "", (0, 99), ()), own) for v, own in needs.items())})
    assert (bug.map("2/1 3/1 3/2 4/1"), bug.ask("3/1").reason) == ("xxff", "lib 2 to 3 needs base>=2")


def test_a_fix_skips_what_cannot_run_or_fails_its_smoke_test():
    bug = Evidence("lib base", "1/1F 1/9F 2/1P 3/1P 4/1P 5/1P").add("2/9B 4/9F", to="smoke", kind=Kind.SMOKE)
    assert bug.map("2/9") == "x"
    assert [fixed_in(bug.fixes({"lib": "1", "base": base})) for base in "19"] == [{"lib": "2"}, {"lib": "5"}]


GRID = list(product("1357", repeat=3))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.dictionaries(st.sampled_from(GRID), st.sampled_from("FFPPPBO?"), max_size=20),
    st.sampled_from(["", "a", "ab", "abc"]),
    st.randoms(use_true_random=False),
)
def test_no_claim_or_fix_contradicts_a_record_in_any_order(said, causes, random):
    cells = ["/".join(where) + verdict for where, verdict in said.items()]
    evidence = Evidence("a b c", " ".join(cells), causes)
    claims, finder = evidence.claims, evidence.finder
    expected = {"F": {"affected"}, "P": {"clear", "untested"} if "?" in said.values() else {"clear"}}
    expected |= {"B": {"cannot-run"}, "O": {"untested"}, "?": {"untested"}}
    for where, verdict in said.items():
        versions = dict(zip("abc", where, strict=True))
        assert status(claims, versions).status in expected[verdict]
        for name in "abc" if verdict in "F?" else ():
            assert status(claims, versions | {name: ""}).status != "clear"
        for fix in finder.fixes("demo", versions) if verdict == "F" else ():
            assert all(version > versions[name] for name, version in fix.versions.items())
            assert said.get(tuple((versions | fix.versions).values())) not in ("F", "?")
    random.shuffle(cells)
    again = Evidence("a b c", " ".join(cells), causes).claims
    for where in product("1256", repeat=3):
        versions = dict(zip("abc", where, strict=True))
        assert status(claims, versions).status == status(again, versions).status


def test_causes_and_impact_are_read_outside_the_fingerprint(sample):
    def bug(more, text=BUG):
        sample.write("repros/demo/bug.yaml", text + more)
        return sample.ledger().workspace.bugs["demo"]

    plain, named = bug(""), bug("causes: Demo\nimpact: wrong-result\n")
    assert [(each.causes, each.impact) for each in (plain, named)] == [
        ((), "crash"),
        (("demo",), "wrong-result"),
    ]
    assert plain.experiments == named.experiments
    guessed = [
        bug("", BUG.replace("RecursionError", name)).impact for name in ("AssertionError", "ImportError")
    ]
    assert guessed == ["wrong-result", "import-error"]
    for more, words in (("causes: [troch]", "Did you mean 'torch'"), ("impact: bad", "wrong-result")):
        with pytest.raises(InputError, match=words):
            bug(more)
