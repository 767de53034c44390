"""The swap test in `run`, on real wheels from a loopback index."""

from support.gadget import FINE, JAMMED, add_bug, publish, tracked, verdicts

from fixedin.ledger.claims import bug_claims
from fixedin.ledger.confirmation import edges_of
from fixedin.ledger.status import Status, status
from fixedin.ledger.store import Ledger
from fixedin.workspace.load import load_workspace

FROM_DEP = "import dep; dep.spin()"


def history(project, index, gadgets, deps):
    """Each release of the dependency comes out shortly before the gadget's of the same number."""
    for major, (gadget, dep) in enumerate(zip(gadgets, deps, strict=True), 1):
        publish(index, f"{major}.0", dep, name="dep", uploaded=f"202{major}-01-01")
        publish(index, f"{major}.0", gadget, requires=["dep"], uploaded=f"202{major}-02-01")
    add_bug(project, cells=[f"{major + 1}.0" for major in range(1, len(gadgets))])


def claims_of(project):
    ledger = Ledger(load_workspace(project.root))
    return bug_claims(ledger, ledger.workspace.bugs["jam"])


def only_edge(project):
    """Whether it is confirmed, and the causes that its swap names."""
    ledger = Ledger(load_workspace(project.root))
    [edge], known = edges_of(ledger.entries("jam")), ledger.confirmations("jam")
    causes = [[(c.package, c.bad, c.good) for c in cause] for swap in known.refuted for cause in swap.causes]
    return known.is_confirmed(*edge), sorted(causes)


def test_a_fix_in_a_dependency_is_no_fix_of_the_package(project, index):
    history(project, index, [FROM_DEP, FROM_DEP], [JAMMED, FINE])
    done = project.run("run")
    assert "the cause is dep (1.0 fails, 2.0 passes)" in done.stderr
    assert only_edge(project) == (False, [[("dep", "1.0", "2.0")]])
    for dep, expected in (("1.0", Status.AFFECTED), ("2.0", Status.CLEAR)):
        assert status(claims_of(project), {"gadget": "2.0", "dep": dep}).status is expected
    before = tracked(project)
    project.run("run", "--force")
    assert tracked(project) == before


def test_bisect_records_its_swap_and_a_dependency_that_merely_moved_is_cleared(project, index):
    history(project, index, [JAMMED, FINE], [FINE, FINE])
    assert project.json("bisect", "--bug", "jam")["ranges"][0]["fixed_confirmed"]
    assert only_edge(project) == (True, [])


def tied(project, index, gadgets, deps):
    """Each gadget runs only beside the `tie` of its own number. Only gadget 2.0 sets a floor on `dep`."""
    for major, (gadget, dep) in enumerate(zip(gadgets, deps, strict=True), 1):
        early = f"202{major}-01-01"
        publish(index, f"{major}.0", dep, name="dep", uploaded=early)
        publish(index, f"{major}.0", name="tie", top=f"MAJOR = {major}", uploaded=early)
        needs = {"top": f"import tie; assert tie.MAJOR == {major}", "uploaded": f"202{major}-02-01"}
        publish(index, f"{major}.0", gadget, requires=[f"tie=={major}.*", f"dep>={major}"], **needs)
    add_bug(project, cells=["2.0"])


def test_a_release_is_swapped_with_the_dependencies_that_it_cannot_run_without(project, index):
    tied(project, index, [JAMMED, FINE], [FINE, FINE])
    assert "gadget 2.0 in the lock of 1.0 (with its dep, tie) gives pass" in project.run("run").stderr
    assert only_edge(project) == (True, [])


def test_a_dependency_that_comes_along_one_way_only_is_still_blamed(project, index):
    tied(project, index, [FROM_DEP, FROM_DEP], [JAMMED, FINE])
    project.run("run")
    assert only_edge(project) == (False, [[("dep", "1.0", "2.0")]])


def at_times(log, pattern):
    """Code that fails in the attempts that the pattern marks with F, round and round."""
    return f"""
        with open({str(log)!r}, "a") as log:
            if {pattern!r}[log.tell() % {len(pattern)}] == "F" and log.write("."): {JAMMED}
            log.write(".")
    """


def test_a_lucky_pass_of_the_reported_cell_does_not_hide_a_flaky_bug(project, index, tmp_path):
    for version in ("1.0", "2.0"):
        publish(index, version, at_times(tmp_path / version, ".....F"))
    add_bug(project, cells=["2.0"], control=None)
    assert verdicts(project.json("run", code=1)) == {"1.0": "flaky", "2.0": "flaky"}


def test_once_a_bug_is_flaky_lucky_passes_clear_nothing(project, index, tmp_path):
    for version, pattern in {"1.0": "F", "2.0": "F..", "3.0": "....F", "4.0": "...F"}.items():
        publish(index, version, at_times(tmp_path / version, pattern))
    add_bug(project, cells=["2.0", "3.0", "4.0"], control=None)
    assert verdicts(project.json("run")) == {"1.0": "fail", "2.0": "flaky", "3.0": "flaky", "4.0": "flaky"}
    claims = claims_of(project)
    assert Status.CLEAR not in {status(claims, {"gadget": v}).status for v in ("3.0", "4.0", "5.0")}


def test_repeats_leave_out_a_control_that_has_passed(project, index, tmp_path):
    def noted(word, then=FINE):
        return f"print({word!r}, file=open({str(tmp_path / 'runs')!r}, 'a'))\n{then}"

    publish(index, "1.0", noted("fail", JAMMED), idle=noted("control"))
    publish(index, "2.0", noted("pass"), idle=noted("control"))
    add_bug(project, cells=["2.0"])
    assert [cell["attempts"] for cell in project.json("run")["cells"]] == [3, 3]
    assert sorted((tmp_path / "runs").read_text().split()) == ["control"] * 2 + ["fail"] * 3 + ["pass"] * 3
