"""What the ledger says of one bug, in the words that every report uses."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from fixedin.ledger.confirmation import Confirmations
from fixedin.ledger.entries import Entry
from fixedin.ledger.ranges import Range, ranges
from fixedin.ledger.store import Ledger
from fixedin.model.cells import Evidence, Kind, Verdict, device_name
from fixedin.model.workspace import Bug
from fixedin.util.text import count, span


class BugReport:
    def __init__(self, bug: Bug, entries: Sequence[Entry], confirmations: Confirmations) -> None:
        self.bug = bug
        self.entries = [entry for entry in entries if entry.cell.kind is not Kind.SMOKE]
        self.ranges = ranges(bug.axes, self.entries, confirmations)
        self.yanked = {
            (name, each.cell.pins.get(name)) for each in self.entries for name in each.record.yanked
        }
        self.platforms = sorted({entry.cell.platform for entry in self.entries})

    @classmethod
    def of(cls, bug: Bug, ledger: Ledger) -> "BugReport":
        return cls(bug, ledger.entries(bug.id), ledger.confirmations(bug.id))

    @cached_property
    def leading(self) -> list[Range]:
        """The ranges on the axes that matter: those with a confirmed edge, or failing that with any edge."""
        populations: dict[tuple[str, str], list[Range]] = defaultdict(list)
        for each in self.ranges:
            populations[each.evidence, each.platform].append(each)
        found = []
        for _, own in sorted(populations.items()):
            confirmed = {each.package for each in own if each.introduced_confirmed or each.fixed_confirmed}
            axes = confirmed or {each.package for each in own if each.introduced or each.fixed}
            found += [each for each in own if not axes or each.package in axes]
        return found

    @property
    def ordered_ranges(self) -> list[Range]:
        leading = set(map(id, self.leading))
        return self.leading + [each for each in self.ranges if id(each) not in leading]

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
    def without_range(self) -> str:
        """What to say where there is no range."""
        if not self.entries:
            return "not run yet"
        if any(entry.verdict is Verdict.FAIL for entry in self.entries):
            return "fails only in cells that bound no range"
        return "no cell has shown the bug"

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

    def affected(self, found: Range) -> str:
        return span(*(self.release(found.package, at) for at in (found.first_affected, found.last_affected)))

    def conditions(self, found: Range) -> str:
        """Such as "with torch 1.9.0 to 1.11.0"; empty where there are none."""
        given = " and ".join(
            f"{name} {_in_words(name, specifier)}" for name, specifier in found.given.items()
        )
        words = [f"with {given}"] if given else []
        if devices := found.only_on.get("device"):
            words.append("on " + " or ".join(map(device_name, devices)))
        if builds := found.only_on.get("cuda"):
            words.append(f"in the {' or '.join(builds)} build")
        if len(self.platforms) > 1:
            words.append(f"on {found.platform}")
        return " ".join(words)

    def edge(self, found: Range, version: str | None, confirmed: bool) -> str:
        if version is None:
            return "none found"
        return self.release(found.package, version) + ("" if confirmed else " (unconfirmed)")

    @property
    def fixes(self) -> list[str]:
        """Alternatives, such as "e3nn 0.3.5". A fix that a later release undid says so."""
        lines: dict[tuple[object, ...], list[Range]] = defaultdict(list)
        for each in self.leading:
            lines[each.package, each.evidence, each.platform, self.conditions(each)].append(each)
        found = []
        for line in lines.values():
            for each, following in zip(line, [*line[1:], None], strict=True):
                if each.fixed:
                    undone = f" (fails again from {following.first_affected})" if following else ""
                    version = self.edge(each, each.fixed, each.fixed_confirmed)
                    found.append(f"{each.package} {version}{undone}{simulated_mark(each.evidence)}")
        simulated_twins = {fix + simulated_mark(Evidence.SIMULATED) for fix in found}
        return [fix for fix in dict.fromkeys(found) if fix not in simulated_twins]


def simulated_mark(evidence: Evidence) -> str:
    return " (simulated)" if evidence is Evidence.SIMULATED else ""


def _in_words(name: str, specifier: str) -> str:
    if name == "python" and (bounds := re.fullmatch(r">=(.+),<(\d+)\.(\d+)", specifier)):
        return span(bounds[1], f"{bounds[2]}.{int(bounds[3]) - 1}")
    return specifier.replace(",<=", " to ").lstrip(">=").removesuffix(".*")
