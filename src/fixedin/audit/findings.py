"""Each known bug's status in an environment, and whether it concerns the project."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from fixedin.audit.code import Code
from fixedin.audit.environment import AuditedEnvironment
from fixedin.catalogue.catalogue import Catalogue
from fixedin.ledger.fixes import Fix, FixFinder
from fixedin.ledger.status import Answer, Status
from fixedin.model.workspace import Bug, Impact
from fixedin.usage.reach import Reach


class Finding(Struct, frozen=True, kw_only=True):
    bug: Bug
    answer: Answer
    environment: AuditedEnvironment  # of a file's alternatives, the one in which this bug is at its worst
    packages: tuple[str, ...]  # those whose releases decide
    ranges: tuple[str, ...]
    has_records: bool
    reach: Reach | None  # None where no code was read
    set_aside: bool  # its triggers are not in the code
    finder: FixFinder

    @property
    def is_affected(self) -> bool:
        return self.answer.status is Status.AFFECTED

    @property
    def counts(self) -> bool:
        """Whether it may fail a gate and move a version."""
        return self.is_affected and not self.set_aside and not self.bug.intended

    def fixes(self) -> list[Fix]:
        return self.finder.fixes(self.bug.id, self.environment.with_python)

    def last_good(self) -> dict[str, str]:
        if self.answer.status is Status.CLEAR:
            return {}
        return self.finder.last_good(self.bug.id, self.environment.with_python)


def findings_in(
    catalogue: Catalogue, environments: Sequence[AuditedEnvironment], code: Code | None, every_finding: bool
) -> list[Finding]:
    """One for each bug whose packages are there, gravest first. Of equals, the first environment counts."""
    worst: dict[str, Finding] = {}
    for environment in environments:
        answers = environment.answers(catalogue)
        for known in catalogue.bugs_in(environment.versions):
            bug, answer = known.bug, answers[known.bug.id]
            if bug.id in worst and _gravity(worst[bug.id].answer) <= _gravity(answer):
                continue
            reach = code.reach(bug) if code else None
            worst[bug.id] = Finding(
                bug=bug,
                answer=answer,
                environment=environment,
                packages=known.claims.packages,
                ranges=tuple(map(str, known.claims.ranges)),
                has_records=known.date is not None,
                reach=reach,
                set_aside=is_set_aside(reach, every_finding),
                finder=catalogue.fix_finder_for(environment.versions),
            )
    return sorted(worst.values(), key=_order)


def is_set_aside(reach: Reach | None, every_finding: bool) -> bool:
    return reach is not None and reach.use == "not-found" and not every_finding


def with_status(findings: Collection[Finding], status: Status) -> list[Finding]:
    return [finding for finding in findings if finding.answer.status is status]


def _gravity(answer: Answer) -> tuple[int, bool]:
    return list(Status).index(answer.status), answer.inferred


def _order(finding: Finding) -> tuple[int, int, bool, str]:
    is_uncertain = finding.reach is not None and finding.reach.use != "found"
    impact = list(Impact).index(finding.bug.impact)
    return list(Status).index(finding.answer.status), impact, is_uncertain, finding.bug.id
