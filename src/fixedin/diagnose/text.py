"""A diagnosis, as text for a terminal."""

import shlex
from collections.abc import Iterator, Mapping

from fixedin.diagnose import name_text
from fixedin.diagnose.diagnosis import Diagnosis, Match
from fixedin.diagnose.drafts import packages_in
from fixedin.diagnose.next_steps import KINDS
from fixedin.judging.signatures import describe, final_error
from fixedin.ledger.status import Answer, Status
from fixedin.model.cells import Evidence
from fixedin.model.packages import FAMILIAR
from fixedin.util.terminal import row
from fixedin.util.text import count, one_line

_EVIDENCE = {
    Evidence.MEASURED: "measured on real releases",
    Evidence.SIMULATED: "simulated: a CPU stand-in ran the defective lines; the real trigger has no record",
    None: "none: no failure of this bug is recorded yet",
}


def _versions(versions: Mapping[str, str], joint: str = ", ") -> str:
    return joint.join(f"{name} {version}" for name, version in versions.items())


def _basis(exposure: Answer) -> str:
    if exposure.evidence is Evidence.SIMULATED:
        return "inferred, from simulated runs" if exposure.inferred else "simulated"
    return "inferred" if exposure.inferred else "measured"


def diagnosis_lines(diagnosis: Diagnosis, file: str) -> Iterator[str]:
    listing, failure = diagnosis.listing, diagnosis.failure
    axes = [axis for match in diagnosis.matches for axis in match.bug.axes]
    axes += [
        name for found in diagnosis.explanations for name in (found.change.package, found.caller) if name
    ]
    names = dict.fromkeys(axes or [*packages_in(failure), *FAMILIAR])
    stated = {name: listing.full_versions[name] for name in names if name in listing.versions}
    stated = ({"Python": listing.python} if listing.python else {}) | stated
    if final_error(failure) or failure.signal or failure.timed_out:
        yield f"Failure:  {one_line(describe(failure))}"
    else:
        yield f"Failure:  {'a traceback that is cut off' if failure.chain else 'none found in this text'}"
    yield f"Versions: {_versions(stated) or 'none found'}"
    for match in diagnosis.matches:
        yield ""
        yield from _match_lines(match)
    for found in diagnosis.explanations:
        yield ""
        yield name_text.headline(found.change, required=found.required)
        yield from (row(*each) for each in name_text.explanation_rows(found))
    if not (diagnosis.matches or diagnosis.explanations):
        yield ""
        yield from _next_steps(diagnosis, file)


def _match_lines(match: Match) -> Iterator[str]:
    bug, exposure = match.bug, match.exposure
    yield f"{bug.id}: {one_line(bug.title)}"
    for at, reason in enumerate(match.why):
        yield row("" if at else "Matched", reason)
    if exposure.status is Status.AFFECTED:
        yield row("Versions", f"affected ({_basis(exposure)}): {exposure.reason}")
    elif match.outside_range:
        yield row("Versions", f"outside the known range: {exposure.reason}")
        if exposure.status is Status.CLEAR:
            yield row("", "Check them. If they are right, this is a regression or a bug that looks the same.")
    else:
        yield row("Versions", f"{exposure.status.replace('-', ' ')}: {exposure.reason}")
    yield row("Fixed in", _versions(match.fixed_in, ", or ") or "no later release is known to be enough")
    for obstacle in match.fix_needs:
        yield row("", f"Another package must move with it: {obstacle}")
    if match.last_good:
        yield row("Last good", _versions(match.last_good, ", or "))
    if bug.advice:
        yield row("Workaround", bug.advice)
        yield row("", _workaround_words(match))
    yield row("Evidence", _EVIDENCE[match.evidence])
    for label, text in (("Cause", bug.cause), ("Note", bug.note)):
        if text:
            yield row(label, text)
    for at, link in enumerate(bug.links):
        yield row("" if at else "Links", link)


def _workaround_words(match: Match) -> str:
    passed, tried = match.workaround_passed
    if not tried:
        return "Not verified: no failing cell has tried it."
    simulated = " (simulated)" if match.workaround_evidence is Evidence.SIMULATED else ""
    verdict = "Verified" if passed == tried else "Not verified"
    return f"{verdict}{simulated}: it passed in {passed} of {count(tried, 'failing cell')}."


def _next_steps(diagnosis: Diagnosis, file: str) -> Iterator[str]:
    failure, steps = diagnosis.failure, diagnosis.next_steps
    yield f"This is no known bug ({diagnosis.considered} considered)."
    yield row("Kind", KINDS[steps.kind][0])
    if steps.packages:
        yield row("Packages", ", ".join(steps.packages) + ", innermost first" * (len(steps.packages) > 1))
    yield from map(one_line, name_text.unexplained_lines(diagnosis.names) if diagnosis.names else ())
    if not steps.commands:
        return
    if not (failure.signal or (final_error(failure) and any(each.frames for each in failure.chain))):
        yield "The text has no whole traceback. If there is more of it, give that."
    yield "With a script that shows the failure, find the releases that have it:"
    yield f"  {shlex.join(steps.bisect)}"
    yield "If it once worked, find the package to blame from the `pip freeze` of then and now, or two dates:"
    yield f"  {shlex.join(steps.blame)}"
    yield "Or start a bug from this report:"
    yield f"  {one_line(shlex.join(['fixedin', 'new', 'my-bug', '--from', file]))}"
