"""The evidence on one bug: its cells, GPUs and workaround, in the words that every report uses."""

from collections import Counter
from collections.abc import Mapping, Sequence

from fixedin.ledger.entries import Entry
from fixedin.model.cells import Evidence, Kind, Verdict
from fixedin.model.workspace import Bug
from fixedin.util.text import count


class BugReport:
    def __init__(self, bug: Bug, entries: Sequence[Entry]) -> None:
        self.bug = bug
        self.entries = [entry for entry in entries if entry.cell.kind is not Kind.SMOKE]
        self.yanked = {
            (name, each.cell.pins.get(name)) for each in self.entries for name in each.record.yanked
        }

    @property
    def gpus(self) -> str:
        ran = [entry for entry in self.entries if entry.record.gpu]
        showed = {entry.cell.device for entry in ran if entry.verdict is Verdict.FAIL}
        models = sorted({entry.cell.device for entry in ran})
        named = [model if model in showed else f"{model} (no cell failed there)" for model in models]
        return ", ".join(named) or "not run on a GPU"

    @property
    def evidence(self) -> list[str]:
        tally = Counter(entry.cell.evidence for entry in self.entries)
        return [f"{kind}, {count(tally[kind], 'cell')}" for kind in Evidence if tally[kind]]

    @property
    def workaround(self) -> str:
        """How far the workaround has been tried."""
        failing = [entry for entry in self.entries if entry.verdict is Verdict.FAIL]
        tried = [entry for entry in failing if entry.record.workaround is not None]
        if not tried:
            return "not verified"
        simulated = ", simulated" if all(each.cell.evidence is Evidence.SIMULATED for each in tried) else ""
        if failed := sum(not entry.record.workaround for entry in tried):
            return f"failed in {failed} of {count(len(tried), 'cell')}{simulated}"
        return f"verified{simulated}"

    @property
    def exhibit(self) -> Entry | None:
        """The cell whose log to show: a real failure, at the reported versions if there is one."""

        def rank(entry: Entry) -> tuple[bool, ...]:
            simulated = entry.cell.evidence is Evidence.SIMULATED
            return (entry.verdict is not Verdict.FAIL, simulated, entry.cell.pins != self.bug.reported.pins)

        return min(self.entries, key=rank, default=None)

    def release(self, package: str, version: str) -> str:
        return f"{version} (yanked)" if (package, version) in self.yanked else version

    def versions(self, pins: Mapping[str, str]) -> str:
        return ", ".join(f"{name} {self.release(name, version)}" for name, version in pins.items())
