import itertools
import math

import pytest
from support import gadget

from fixedin.model.cells import Verdict
from fixedin.planning.compat import next_releases

SMOKE = """\
    # /// script
    # [tool.fixedin]
    # packages = ["torch", "gadget"]
    # smoke = "gadget"
    # ///
    import gadget
    gadget.spin()
"""


def search(verdicts, likeliest):
    known = {}
    while due := next_releases(len(verdicts), known, likeliest):
        assert not known.keys() & due
        known |= {at: verdicts[at] for at in due}
    return [at for at in sorted(known) if known[at] is Verdict.PASS], len(known)


def test_the_edges_are_exact_in_few_probes_even_with_one_bad_release_between():
    count = 40
    for low, high in itertools.combinations(range(0, count, 3), 2):
        for hole in (None, *range(low + 1, high)):
            row = [
                Verdict.PASS if low <= at <= high and at != hole else Verdict.BROKEN for at in range(count)
            ]
            working, probes = search(row, (low + high) // 2)
            assert (working[0], working[-1]) == (low, high)
            assert probes <= 4 * math.log2(count)


def test_a_window_of_failures_between_working_ends_is_found():
    row = [Verdict.PASS] * 20 + [Verdict.BROKEN] * 20 + [Verdict.PASS] * 20
    working, probes = search(row, 0)
    assert ({19, 40} <= set(working), probes <= 16) == (True, True)


def test_an_island_of_working_releases_wider_than_a_sixteenth_of_the_row_is_found():
    for first in range(57):
        row = [Verdict.PASS if first <= at < first + 4 else Verdict.BROKEN for at in range(60)]
        working, _ = search(row, 0)
        assert (working[0], working[-1]) == (first, first + 3)


def test_a_row_that_gives_one_answer_is_only_sampled():
    working, probes = search([Verdict.BROKEN] * 100, 50)
    assert (working, probes <= 20) == ([], True)
    assert search([Verdict.PASS] * 100, 50)[1] == 5


def test_the_profile_finds_each_torchs_working_releases(project, index):
    for torch in ("2.0.0", "2.1.0"):
        gadget.publish_torch(index, torch)
    for minor in range(16):
        spin = "import torch; assert torch.__version__ < '2.1'" if minor < 5 else "pass"
        gadget.publish(index, f"1.{minor}", spin, requires=["torch>=2.1" if minor > 10 else "torch"])
    project.write("checks/gadget-spin.py", SMOKE)
    profiles = {"compat": {"smoke": ["gadget-spin"]}}
    project.set_matrix({"torch": ">=2", "gadget": ">=1"}, profiles=profiles)
    cells = project.json("run", "--profile", "compat")["cells"]
    assert len(gadget.records(project)) == len(cells) <= 18
    page = (project.root / "results/compatibility.md").read_text()
    assert "| **2.0** | 1.0 to 1.10 on CPU |" in page
    assert "| **2.1** | 1.5 to 1.15 on CPU |" in page


@pytest.mark.parametrize(
    "message",
    [
        "Found no NVIDIA driver on your system. Please check that you have an NVIDIA GPU",
        "No CUDA GPUs are available",
        "Torch not compiled with CUDA enabled",
        "0 active drivers ([]). There should only be one.",
    ],
)
def test_a_release_that_insists_on_a_gpu_is_skipped_and_not_called_incompatible(project, index, message):
    gadget.publish_torch(index, "2.0.0")
    gadget.publish(index, "1.0", f"raise RuntimeError({message!r})", requires=["torch"])
    gadget.publish(index, "1.1", "raise RuntimeError('no such operator')", requires=["torch"])
    project.write("checks/gadget-spin.py", SMOKE)
    project.set_matrix({"torch": ">=2", "gadget": ">=1"}, profiles={"compat": {"smoke": ["gadget-spin"]}})
    cells = {cell["pins"]["gadget"]: cell for cell in project.json("run", "--profile", "compat")["cells"]}
    assert {version: cell["verdict"] for version, cell in cells.items()} == {"1.0": "skipped", "1.1": "fail"}
    assert "need a GPU" in cells["1.0"]["reason"]
    assert len(gadget.records(project)) == 1


def test_the_search_stops_two_releases_into_those_that_insist_on_a_gpu(project, index):
    gadget.publish_torch(index, "2.0.0")
    for minor in range(10):
        spin = "raise RuntimeError('No CUDA GPUs are available')" if minor < 8 else "pass"
        gadget.publish(index, f"1.{minor}", spin, requires=["torch"])
    project.write("checks/gadget-spin.py", SMOKE)
    project.set_matrix({"torch": ">=2", "gadget": ">=1"}, profiles={"compat": {"smoke": ["gadget-spin"]}})
    cells = project.json("run", "--profile", "compat")["cells"]
    # 1.0 and 1.4 are the row's end and its middle.
    assert {cell["pins"]["gadget"] for cell in cells if cell["verdict"] == "skipped"} == {
        "1.0",
        "1.4",
        "1.6",
        "1.7",
    }
