"""Follow a swept cell that gave no verdict with the nearest one that can."""

from msgspec.structs import replace
from packaging.version import Version

from fixedin.model.cells import Cell, Verdict
from fixedin.planning.planner import Planned, Planner
from fixedin.runner.cell_runner import CellRunner, Result, trial_of
from fixedin.runner.evaluator import Trial
from fixedin.search.companions import Pins, move_companions
from fixedin.util.errors import UnsupportedHost


def follow_up(result: Result, planner: Planner, runner: CellRunner) -> Planned | None:
    point, cell, session = result.planned.point, result.cell, runner.session
    unfit = result.verdict is Verdict.UNINSTALLABLE or result.judgement.failed_check is not None
    if point is None or point.swept is None or not unfit or len(point.pins) < 2:
        return None
    if runner.reuse.missing and _was_followed(result, point.swept, runner):
        return None

    def planned_at(pins: Pins) -> Planned | None:
        found = planner.cells_at([replace(point, pins=pins, swept=None)])
        return next((p for p in found if (p.cell.kind, p.cell.device) == (cell.kind, cell.device)), None)

    def trial_at(pins: Pins) -> Trial | None:
        planned = planned_at(pins)
        if planned is None or planned.skip:
            return None
        try:
            resolved = runner.lock(planned)
        except UnsupportedHost:
            return None
        return None if resolved.problem else trial_of(planned, resolved.lock)

    def fits(pins: Pins) -> bool:
        trial = trial_at(pins)
        return trial is not None and session.evaluator.is_fit(trial)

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
        session.backend.identity,
    ]
    moved = session.notes.get(Pins, "moves", key)
    if moved is None:
        day = session.sources.released(point.swept, point.pins[point.swept])
        contemporaries = {}
        for name, versions in axes.items():
            earlier = [
                v for v in versions if day is None or (session.sources.released(name, v) or day) <= day
            ]
            contemporaries[name] = earlier[-1] if earlier else versions[0]
        with session.progress.activity(
            f"looking for companions that suit {point.swept} {point.pins[point.swept]}"
        ):
            moved = move_companions(
                point.pins,
                axes,
                contemporaries,
                fits,
                resolves=lambda pins: trial_at(pins) is not None,
                likely=_pins_of_the_release_before(result, point.swept, runner),
            )
        session.notes.put(moved or {}, "moves", key)
    return planned_at(moved) if moved else None


def _suited(cell: Cell, runner: CellRunner) -> list[Pins]:
    """The pins of this bug's like cells that installed and passed their checks."""
    return [
        entry.cell.pins
        for entry in runner.ledger.entries(cell.bug)
        if (entry.cell.kind, entry.cell.device, entry.cell.pins.keys())
        == (cell.kind, cell.device, cell.pins.keys())
        and entry.verdict is not Verdict.UNINSTALLABLE
        and entry.record.failed_check is None
    ]


def _was_followed(result: Result, swept: str, runner: CellRunner) -> bool:
    """Whether the ledger has this release with companions that suit it."""
    return any(pins[swept] == result.cell.pins[swept] for pins in _suited(result.cell, runner))


def _pins_of_the_release_before(result: Result, swept: str, runner: CellRunner) -> Pins | None:
    release = Version(result.cell.pins[swept])
    earlier = [pins for pins in _suited(result.cell, runner) if Version(pins[swept]) < release]
    return max(earlier, key=lambda pins: Version(pins[swept]), default=None)
