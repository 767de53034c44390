"""`audit --verify`."""

from msgspec import Struct
from msgspec.structs import replace

from fixedin.api.known_names import main_names
from fixedin.audit.report import Audit, AuditOptions, audit
from fixedin.catalogue.catalogue import Catalogue
from fixedin.model.settings import Settings
from fixedin.solver.solution import Refusal
from fixedin.usage.layout import Layout
from fixedin.verify.loop import Verification, verify
from fixedin.verify.repairs import Repair
from fixedin.verify.trials import Goal, project_goal


class AuditedSet(Struct, frozen=True):
    """The environment after an audit's change or upgrade; with neither, the one that its files give."""

    audit: Audit

    @property
    def requirements(self) -> list[str]:
        return [line for line in self.audit.requirements if not line.startswith("-")]

    @property
    def python(self) -> str:
        return self.audit.environment.python

    @property
    def cuda(self) -> str | None:
        return self.audit.subject.listing.cuda


def verify_audit(
    settings: Settings, catalogue: Catalogue, first: Audit, options: AuditOptions
) -> Verification[AuditedSet]:
    subject, listing = first.subject, first.subject.listing

    def propose(repair: Repair) -> AuditedSet:
        added = replace(listing, unpinned=listing.unpinned | dict.fromkeys(repair.additions, ""))
        limited = replace(options, limits=[*options.limits, *repair.limits])
        found = audit(catalogue, replace(subject, listing=added), limited)
        if found.refusal:
            raise Refusal(found.refusal)
        return AuditedSet(found)

    # A lock names hundreds of packages, and not all are meant to be imported.
    named = [*listing.versions, *listing.unpinned]
    packages = [name for name in named if name in catalogue.main_packages or main_names(name)]
    goal = Goal(packages=packages or named, held=[*options.held, *options.pins], may_leave_out=True)
    if subject.project:
        layout = Layout(subject.project)
        goal = project_goal(goal, subject.project.root, layout.modules, layout.essential_modules)
    return verify(settings, catalogue, AuditedSet(first), propose, goal)
