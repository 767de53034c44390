"""The listed cells that no GPU has run yet."""

from msgspec import Struct

from fixedin.model.cells import CPU, Kind
from fixedin.model.versions import version_key
from fixedin.reports.findings import BugReport


class Waiting(Struct, frozen=True, kw_only=True):
    cells: list[str]  # the versions of each, in words
    gpus: str


def needs_gpu(findings: BugReport) -> bool:
    return findings.bug.experiments[Kind.TRIGGER].gpus > 0


def still_to_run(findings: BugReport) -> list[Waiting]:
    """Grouped by the GPUs that could run them."""
    bug = findings.bug
    if bug.cpu_only or bug.cuda == CPU or not ("torch" in bug.axes or needs_gpu(findings)):
        return []
    from fixedin.gpus.builds import gpus_that_fit

    def same(pins: dict[str, str]) -> frozenset[object]:
        return frozenset((name, version_key(version)) for name, version in pins.items())

    done = {same(entry.cell.pins) for entry in findings.entries if entry.record.gpu}
    by_gpus: dict[str, list[str]] = {}
    for listed in (bug.reported, *bug.cells):
        if same(listed.pins) not in done:
            done.add(same(listed.pins))
            torch = listed.pins.get("torch")
            gpus = (", ".join(gpus_that_fit(torch, bug.cuda)) or "none known") if torch else "any"
            by_gpus.setdefault(gpus, []).append(findings.versions(listed.pins))
    return [Waiting(cells=cells, gpus=gpus) for gpus, cells in by_gpus.items()]
