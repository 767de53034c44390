"""A bug's ranges and fixes, on made-up records."""

from types import SimpleNamespace

import pytest
from ledger.evidence import Evidence

from fixedin.ledger.fixes import FixFinder, fixed_in, in_words
from fixedin.model.cells import Kind
from fixedin.workspace.release_table import Need, Release, ReleaseTable, pack


def table(**packages):
    """A release is its version, then perhaps "yanked", "py3.10" or a requirement such as "base>=2"."""

    def release(text):
        version, *more = text.split()
        needs = [Need(each[:4], each[4:]) for each in more if each.startswith(("base", "core"))]
        return Release(version, "", (10 if "py3.10" in more else 7, 14), (), "yanked" in more), needs

    return ReleaseTable({name: pack(map(release, own)) for name, own in packages.items()})


def ranges(bug):
    return [str(each) for each in bug.claims.ranges]


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ("1P 2F 3F 4P", ["toy 2 to 3"]),
        ("2F 3F 4P", ["toy 2 to 3 (older untested)"]),
        ("1B 2F 3P", ["toy 2 (older untested)"]),
        ("2F", ["toy 2 and later (older untested)"]),
        ("1P 2F 3P 4F", ["toy 2", "toy 4 and later"]),
    ],
)
def test_an_unmeasured_start_has_one_notation(cells, words):
    bug = Evidence("toy", cells)
    assert ranges(bug) == words


def test_an_inferred_answer_quotes_the_whole_range_with_its_simulated_part():
    bug = Evidence("toy", "3F 5F 6P").add("1F 5F 6P", kind=Kind.STAND_IN)
    assert ranges(bug) == ["toy 1 to 5 (older untested) (in part simulated)"]
    assert bug.ask("4").reason == "within the failing toy 1 to 5 (older untested)"


def test_a_range_ends_where_every_newer_release_refuses_the_other_cause():
    bug = Evidence("lib base", "1/1F 1/2P", causes=["lib", "base"])
    assert ranges(bug) == ["lib 1 and later (older untested) with base 1 (older untested)"]
    bug.table = table(lib=["1", "2 base>=2", "3 base>=2"])
    assert ranges(bug) == ["lib 1 (older untested) with base 1 (older untested)"]


def test_a_yanked_release_is_skipped_both_ways_and_named():
    bug = Evidence("toy", "0.8P 0.9P 1.0F 2.0P 3.0P")
    bug.table = table(toy=["0.8", "0.9 yanked", "1.0", "2.0 yanked", "2.1", "3.0"])
    for versions in ({}, {"toy": "1.0"}):
        [fix] = bug.fixes(versions)
        assert (str(fix), fix.caveats) == ("toy 2.1", ["toy 2.0 has the fix too, but is yanked."])
        assert bug.finder.last_good("demo", versions) == {"toy": "0.8"}


def test_two_packages_that_must_move_together_are_one_fix():
    bug = Evidence("lib base", "1/1F 1/2F 2/1F 2/2P")
    for versions in ({}, {"lib": "1", "base": "1"}):
        assert in_words(bug.fixes(versions)) == "lib 2 together with base 2"
        assert fixed_in(bug.fixes(versions)) == {}
    assert in_words(bug.fixes({"lib": "1", "base": "2"})) == "lib 2"


def test_a_fix_that_serves_part_of_a_range_says_which():
    bug = Evidence("lib base", "1/0P 1/1F 1/2F 2/1P 2/2B 3/1P 3/2P")
    assert in_words(bug.fixes()) == "lib 2 for base 1, or lib 3 for base 2 and later"


def test_a_release_between_two_that_fail_their_smoke_test_is_no_fix():
    bug = Evidence("lib torch", "1/2.0.0F 1/2.1.0F 2/2.0.0P 3/2.0.0P 4/2.0.0P")
    bug.add("1/2.1.2F 3/2.1.2B 4/2.1.2P", to="smoke", kind=Kind.SMOKE)
    assert [in_words(bug.fixes({"lib": "1", "torch": torch})) for torch in ("2.0.0", "2.1.0")] == [
        "lib 2",
        "lib 4",
    ]
    assert bug.fixes()[0].needs == ("lib 2 fails a smoke test with torch 2.1.0",)


def test_a_fix_says_what_else_must_move():
    bug = Evidence("core", "1F 2P")
    bug.table = table(core=["1", "2 base>=2 py3.10"], app=["1 core<2", "2"])
    [fix] = bug.fixes({"core": "1", "base": "1", "app": "1", "python": "3.9.18"})
    assert fix.needs == ("core 2 needs Python 3.10 or later", "core 2 needs base>=2", "app 1 needs core<2")
    assert bug.fixes({"core": "1", "base": "2", "app": "2", "python": "3.11"})[0].needs == ()


def test_a_fix_introduces_only_bugs_that_its_sufferers_can_have():
    bugs = {
        "fixed": Evidence("lib base", "1/4P 1/5F 2/5P", causes=["lib", "base"]),
        "alone": Evidence("lib", "1P 2F"),
        "with-old-base": Evidence("lib base", "1/3P 2/3F 2/4P", causes=["lib", "base"]),
        "with-other": Evidence("lib other", "1/1P 2/1F 2/2P", causes=["lib", "other"]),
        "there-before": Evidence("lib", "0P 1F 2F"),
        "later": Evidence("lib", "2P 3F"),
    }
    for name, bug in bugs.items():
        bug.id = name
    finder = FixFinder([SimpleNamespace(bug=bug.bug, claims=bug.claims) for bug in bugs.values()], table())
    assert finder.fixes("fixed")[0].introduces == ("alone", "with-other")
    here = {"lib": "1", "base": "5"}
    assert finder.fixes("fixed", here)[0].introduces == ("alone",)
    assert finder.fixes("fixed", here | {"other": "1"})[0].introduces == ("alone", "with-other")
    assert finder.fixes("fixed", here | {"other": "2"})[0].introduces == ("alone",)
