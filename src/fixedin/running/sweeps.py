"""Follow a swept cell that gave no verdict with the nearest one that can."""

from msgspec.structs import replace
from packaging.version import Version

from fixedin.cells import Cell, Verdict
from fixedin.environments.problems import Unhostable
from fixedin.planning.companions import Pins, move_companions
from fixedin.planning.planner import Planned, Planner
from fixedin.running.measure import Measurer, Result, trial_of
from fixedin.running.trial import Trial


def follow_up(result: Result, planner: Planner, measurer: Measurer) -> Planned | None:
    point, cell, lab = result.planned.point, result.cell, measurer.lab
    unfit = result.verdict is Verdict.UNINSTALLABLE or result.judgement.failed_check is not None
    if point is None or point.swept is None or not unfit or len(point.pins) < 2:
        return None
    if measurer.reuse.missing and _was_followed(result, point.swept, measurer):
        return None

    def planned_at(pins: Pins) -> Planned | None:
        found = planner.cells_at([replace(point, pins=pins, swept=None)])
        return next((p for p in found if (p.cell.kind, p.cell.device) == (cell.kind, cell.device)), None)

    def trial_at(pins: Pins) -> Trial | None:
        planned = planned_at(pins)
        if planned is None or planned.skip:
            return None
        try:
            resolved = measurer.lock(planned)
        except Unhostable:
            return None
        return None if resolved.problem else trial_of(planned, resolved.lock)

    def fits(pins: Pins) -> bool:
        trial = trial_at(pins)
        return trial is not None and lab.judge.is_fit(trial)

    axes = {
        name: planner.axis(name, [version]) for name, version in point.pins.items() if name != point.swept
    }
    request = result.planned.request
    checks = [check.digest for check in result.planned.checks]
    key = [
        cell.id,
        axes,
        request.requirements,
        [rule.key for rule in request.rules],
        checks,
        lab.backend.identity,
    ]
    moved = lab.notes.get(Pins, "moves", key)
    if moved is None:
        day = lab.sources.released(point.swept, point.pins[point.swept])
        contemporaries = {}
        for name, versions in axes.items():
            earlier = [v for v in versions if day is None or (lab.sources.released(name, v) or day) <= day]
            contemporaries[name] = earlier[-1] if earlier else versions[0]
        with lab.progress.activity(
            f"looking for companions that suit {point.swept} {point.pins[point.swept]}"
        ):
            moved = move_companions(
                point.pins,
                axes,
                contemporaries,
                fits,
                resolves=lambda pins: trial_at(pins) is not None,
                likely=_pins_of_the_release_before(result, point.swept, measurer),
            )
        lab.notes.put(moved or {}, "moves", key)
    return planned_at(moved) if moved else None


def _suited(cell: Cell, measurer: Measurer) -> list[Pins]:
    """The pins of this bug's like cells that installed and passed their checks."""
    return [
        entry.cell.pins
        for entry in measurer.ledger.entries(cell.bug)
        if (entry.cell.kind, entry.cell.device, entry.cell.pins.keys())
        == (cell.kind, cell.device, cell.pins.keys())
        and entry.verdict is not Verdict.UNINSTALLABLE
        and entry.record.failed_check is None
    ]


def _was_followed(result: Result, swept: str, measurer: Measurer) -> bool:
    """Whether the ledger has this release with companions that suit it."""
    return any(pins[swept] == result.cell.pins[swept] for pins in _suited(result.cell, measurer))


def _pins_of_the_release_before(result: Result, swept: str, measurer: Measurer) -> Pins | None:
    release = Version(result.cell.pins[swept])
    earlier = [pins for pins in _suited(result.cell, measurer) if Version(pins[swept]) < release]
    return max(earlier, key=lambda pins: Version(pins[swept]), default=None)
