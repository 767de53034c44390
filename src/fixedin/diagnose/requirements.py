"""The text's versions break a requirement that a package in the frames declares."""

from fixedin.diagnose import next_steps
from fixedin.diagnose.advice import Advice, AdviceSource, Basis
from fixedin.diagnose.log_parser import Paste
from fixedin.workspace.release_table import ReleaseTable

_INNERMOST = 2
# Many environments break a requirement and run, so it explains only a failure between two packages' code.
_MAY_FOLLOW = (next_steps.MISSING_NAME, next_steps.SIGNATURE, next_steps.BINARY_MISMATCH)


def from_requirements(table: ReleaseTable, paste: Paste) -> list[Advice]:
    listing, failing = paste.listing, paste.packages[:_INNERMOST]
    exact = {name: version for name, version in listing.versions.items() if name not in listing.partial}
    found = []
    for unmet in table.conflicts(exact, listing.python_minor):
        if unmet.package not in failing:
            continue
        name = unmet.need.name
        advice = Advice(
            source=AdviceSource.REQUIREMENT,
            package=name,
            install=(str(unmet.need),),
            why=f"{unmet}, and the text has {name} {exact[name]}",
            evidence=Basis.INFERRED,
            is_hint=next_steps.kind_of(paste) not in _MAY_FOLLOW,
        )
        found.append(advice)
    return found[:_INNERMOST]
