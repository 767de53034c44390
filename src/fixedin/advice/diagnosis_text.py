"""A diagnosis, as text for a terminal."""

import re
import shlex
import shutil
import sys
import textwrap
from collections.abc import Iterator, Mapping

from fixedin.advice.diagnosis import Diagnosis, Match
from fixedin.advice.drafts import packages_in
from fixedin.judging.signatures import describe, final_error, learn
from fixedin.ledger.status import Answer, Status
from fixedin.listings.version_extraction import FAMILIAR
from fixedin.model.cells import Evidence
from fixedin.util.text import count, one_line

_EVIDENCE = {
    Evidence.MEASURED: "measured on real releases",
    Evidence.SIMULATED: "simulated: a CPU stand-in ran the defective lines; the real trigger has no record",
    None: "none: no failure of this bug is recorded yet",
}


def _row(label: str, text: str) -> str:
    width = max(shutil.get_terminal_size((sys.maxsize, 0)).columns, 60)  # a pipe gets whole lines
    lines = textwrap.wrap(one_line(text), width - 14, break_long_words=False, break_on_hyphens=False)
    return f"  {label:<12}" + f"\n{'':<14}".join(lines)


def _versions(versions: Mapping[str, str], joint: str = ", ") -> str:
    return joint.join(f"{name} {version}" for name, version in versions.items())


def _basis(exposure: Answer) -> str:
    if exposure.evidence is Evidence.SIMULATED:
        return "inferred, from simulated runs" if exposure.inferred else "simulated"
    return "inferred" if exposure.inferred else "measured"


def diagnosis_lines(diagnosis: Diagnosis, file: str) -> Iterator[str]:
    listing, failure = diagnosis.listing, diagnosis.failure
    axes = [axis for match in diagnosis.matches for axis in match.bug.axes]
    names = dict.fromkeys(axes or [*packages_in(failure), *FAMILIAR[:8]])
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
    if not diagnosis.matches:
        yield ""
        yield from _next_steps(diagnosis, file)


def _match_lines(match: Match) -> Iterator[str]:
    bug, exposure = match.bug, match.exposure
    yield f"{bug.id}: {one_line(bug.title)}"
    for at, reason in enumerate(match.why):
        yield _row("" if at else "Matched", reason)
    if exposure.status is Status.AFFECTED:
        yield _row("Versions", f"affected ({_basis(exposure)}): {exposure.reason}")
    elif match.outside_range:
        yield _row("Versions", f"outside the known range: {exposure.reason}")
        if exposure.status is Status.CLEAR:
            yield _row(
                "", "Check them. If they are right, this is a regression or a bug that looks the same."
            )
    else:
        yield _row("Versions", f"{exposure.status.replace('-', ' ')}: {exposure.reason}")
    yield _row("Fixed in", _versions(match.fixed_in, ", or ") or "no later release is known to be enough")
    for obstacle in match.fix_needs:
        yield _row("", f"Another package must move with it: {obstacle}")
    if match.last_good:
        yield _row("Last good", _versions(match.last_good, ", or "))
    if bug.advice:
        yield _row("Workaround", bug.advice)
        yield _row("", _workaround_words(match))
    yield _row("Evidence", _EVIDENCE[match.evidence])
    for label, text in (("Cause", bug.cause), ("Note", bug.note)):
        if text:
            yield _row(label, text)
    for at, link in enumerate(bug.links):
        yield _row("" if at else "Links", link)


def _workaround_words(match: Match) -> str:
    passed, tried = match.workaround_passed
    if not tried:
        return "Not verified: no failing cell has tried it."
    simulated = " (simulated)" if match.workaround_evidence is Evidence.SIMULATED else ""
    verdict = "Verified" if passed == tried else "Not verified"
    return f"{verdict}{simulated}: it passed in {passed} of {count(tried, 'failing cell')}."


def _next_steps(diagnosis: Diagnosis, file: str) -> Iterator[str]:
    failure, listing = diagnosis.failure, diagnosis.listing
    yield f"This is no known bug ({diagnosis.considered} considered)."
    raised = final_error(failure)
    if not (failure.signal or (raised and any(each.frames for each in failure.chain))):
        yield "The text has no whole traceback. If there is more of it, give that."
    package = next(iter(packages_in(failure)), "PACKAGE")
    command = ["fixedin", "bisect", "repro.py", "--package", package]
    if package in listing.versions and package not in listing.partial:
        command += ["--fails-at", listing.versions[package]]
    if listing.python_minor:
        command += ["--python", listing.python_minor]
    signature = learn(failure)
    if pattern := signature.message or signature.signal or re.escape(signature.exception or ""):
        command += ["--match", one_line(pattern)]
    yield "With a script that shows the failure, find the releases that have it:"
    yield f"  {shlex.join(command)}"
    yield "Or start a bug from this report:"
    yield f"  {one_line(shlex.join(['fixedin', 'new', 'my-bug', '--from', file]))}"
