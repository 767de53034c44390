"""Match a pasted log to known bugs and to the API history. Too little evidence is no match."""

import shlex
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from fixedin.api.library import Library
from fixedin.catalogue.known_bug import KnownBug, stated_versions
from fixedin.diagnose.log_parser import Paste, completed, read_paste
from fixedin.diagnose.name_diagnosis import Explanation, NameDiagnosis, diagnose_name
from fixedin.diagnose.next_steps import NextSteps, next_steps
from fixedin.judging.name_errors import BY_MODULE, NameFailure, NameLines
from fixedin.judging.signatures import (
    first_line,
    library_path,
    matches,
    names_any,
    naming_owner,
    repeating,
    root_cause,
)
from fixedin.judging.tracebacks import is_launcher, read_failure
from fixedin.ledger.status import Answer, Status, fix_obstacles, fixed_in, is_outside, last_good
from fixedin.listings.version_evidence import Listing
from fixedin.model.cells import Evidence, Verdict
from fixedin.model.failure import Failure, Frame, Raised, Signature
from fixedin.model.workspace import Bug

_SHORTEST = 16  # a shorter line could be anybody's
_MOST_LINES = 30  # of one bug, since each is looked for throughout the text
_BLOCKS_KEPT = 32  # at each end of the text


class Resemblance:
    """Orders bugs that share a signature, by the lines of code that only their own recorded failures show."""

    def __init__(self) -> None:
        self._start: list[str] = []
        self._end: deque[str] = deque(maxlen=_BLOCKS_KEPT)

    def tap(self, blocks: Iterable[str]) -> Iterator[str]:
        for block in blocks:
            (self._start if len(self._start) < _BLOCKS_KEPT else self._end).append(block)
            yield block

    def lines_seen(self, bugs: Sequence[KnownBug]) -> Counter[str]:
        """By bug id. It reads the bugs' records, so give it only those that matched."""
        text = "".join([*self._start, *self._end])
        return Counter(bug for line, bug in _telling_lines(bugs).items() if line in text)


def _telling_lines(bugs: Sequence[KnownBug]) -> dict[str, str]:
    """Each line, with the id of the one bug that shows it."""
    families: defaultdict[Signature, list[KnownBug]] = defaultdict(list)
    for known in bugs:
        for signature in dict.fromkeys(known.signatures):
            families[signature].append(known)
    telling: dict[str, str] = {}
    for family in (family for family in families.values() if len(family) > 1):
        shown = {known.bug.id: _code_lines(known) for known in family}
        showers = Counter(line for lines in shown.values() for line in lines)
        for bug, lines in shown.items():
            own = [line for line, _ in lines.most_common() if showers[line] == 1]
            telling |= dict.fromkeys(own[:_MOST_LINES], bug)
    return telling


def _code_lines(known: KnownBug) -> Counter[str]:
    lines = (line for log in known.failure_logs for line in log.splitlines())
    return Counter(
        code for line in lines if line.startswith("    ") and len(code := line.strip()) >= _SHORTEST
    )


# Ordinary nesting also repeats frames, so a traceback with no end must show this many of a cycle's.
FEWEST_IN_CUT_CYCLE = 9
_MOST_NAME_FAILURES = 4


class Shown(IntEnum):
    """How much of a signature the text shows, from most to least."""

    WHOLE = 0
    IN_PIECES = 1
    WITHOUT_EXCEPTION = 2
    WITHOUT_FRAMES = 3
    NAME_ALONE = 4


_CAVEATS = {
    Shown.IN_PIECES: "the traceback is cut off, and its exception is quoted elsewhere in the text",
    Shown.WITHOUT_EXCEPTION: "the traceback is cut off before its exception",
    Shown.WITHOUT_FRAMES: "the text shows no frames, but its versions are affected",
    Shown.NAME_ALONE: "the text shows no frames, but the missing name is this bug's",
}


class Match(Struct, frozen=True, kw_only=True):
    bug: Bug
    failure: Failure
    shown: Shown
    why: tuple[str, ...]
    by_frames: bool  # its signature names where the failure is raised, and not only how it reads
    evidence: Evidence | None
    exposure: Answer
    outside_range: bool
    fixed_in: dict[str, str]  # alternatives
    fix_needs: tuple[str, ...]  # why a fix cannot run beside the versions as they are
    last_good: dict[str, str]
    workaround_passed: tuple[int, int]  # in so many of the failing cells that tried it
    workaround_evidence: Evidence | None

    def as_json(self) -> dict[str, Any]:
        passed, tried = self.workaround_passed
        return {
            "bug": self.bug.id,
            "evidence": self.evidence,
            "fixed_in": self.fixed_in,
            "workaround": self.bug.advice or None,
            "workaround_verified": passed == tried if tried else None,
            "last_good": self.last_good,
            "title": self.bug.title,
            "why": self.why,
            "status": self.exposure.status,
            "inferred": self.exposure.inferred,
            "outside_range": self.outside_range,
            "reason": self.exposure.reason,
            "links": self.bug.links,
        }


class Diagnosis(Struct, frozen=True, kw_only=True):
    listing: Listing
    failure: Failure
    matches: tuple[Match, ...]  # best first
    considered: int
    names: NameDiagnosis | None = None  # where the failure is a missing name

    @property
    def explanations(self) -> tuple[Explanation, ...]:
        return self.names.explanations if self.names else ()

    @property
    def next_steps(self) -> NextSteps:
        return next_steps(self.failure, self.listing, self.names.error if self.names else None)

    def as_json(self) -> dict[str, Any]:
        cause = root_cause(self.failure)
        if cause and self.failure.signal and is_launcher(cause):
            cause = None
        steps = self.next_steps
        commands = [] if self.matches or self.explanations else steps.commands
        return {
            "python": self.listing.python,
            "versions": self.listing.full_versions,
            "exception": {"type": cause.type, "message": cause.message} if cause else None,
            "signal": self.failure.signal,
            "crash": self.failure.chain[0].message if self.failure.chain and not cause else None,
            "matches": [match.as_json() for match in self.matches],
            "api_changes": [each.as_json() for each in self.explanations],
            "considered": self.considered,
            "kind": steps.kind,
            "packages": steps.packages,
            "commands": [shlex.join(command) for command in commands],
        }


def diagnose(bugs: Sequence[KnownBug], blocks: Iterable[str], library: Library | None = None) -> Diagnosis:
    """With no library, only known bugs are looked for."""
    library = library or Library(())
    signatures = list(dict.fromkeys(signature for known in bugs for signature in known.signatures))

    def matched(failure: Failure) -> tuple[int, ...]:
        return tuple(at for at, signature in enumerate(signatures) if matches(signature, failure))

    resemblance, name_lines = Resemblance(), NameLines()
    packages = {axis for known in bugs for axis in known.bug.axes} | set(library.packages)
    with naming_owner((known.bug.id, signature) for known in bugs for signature in known.signatures):
        paste = read_paste(name_lines.tap(resemblance.tap(blocks)), packages, matched)
        errors = _name_failures(paste, name_lines)
        # Many libraries ask for the same name of a package. Its history answers those, with no bug assumed.
        uncovered = [error for error in errors if not library.of_module(error.owner)]
        found = [match for known in bugs if (match := _match(known, paste, uncovered))]
    lines_seen = resemblance.lines_seen(
        [known for known in bugs if any(known.bug is each.bug for each in found)]
    )
    found.sort(
        key=lambda match: (
            match.shown,
            match.failure.chain[:1] != paste.failure.chain[:1],
            not match.by_frames or match.outside_range,
            list(Status).index(match.exposure.status),
            -len(match.why),
            -lines_seen[match.bug.id],
        )
    )
    failure = found[0].failure if found else paste.failure
    if errors and not failure.chain:
        failure = Failure(chain=(Raised(errors[0].type, errors[0].line),))
    answers = [diagnose_name(library, error, paste.listing) for error in errors]
    names = max(answers, key=lambda each: bool(each.explanations), default=None)
    return Diagnosis(
        listing=paste.listing, failure=failure, matches=tuple(found), considered=len(bugs), names=names
    )


def _name_failures(paste: Paste, lines: NameLines) -> list[NameFailure]:
    """Those of the failure that the text is about. Without a traceback, any line may be it."""
    errors = lines.in_failure(paste.failure)
    if not errors and not paste.whole:
        errors = [error for raised in paste.quoted for error in lines.in_failure(Failure(chain=(raised,)))]
    return (errors or ([] if paste.failure.chain else lines.loose()))[:_MOST_NAME_FAILURES]


def _readings(
    signature: Signature, paste: Paste, errors: list[NameFailure]
) -> Iterator[tuple[Shown, Signature, Failure]]:
    """Each failure that the text may show, with the part of the signature that it must meet."""
    for failure in paste.whole:
        yield Shown.WHOLE, signature, failure
    has_frames = bool(signature.frames or signature.repeating)
    for cut in paste.cut_off:
        if signature.repeating and sum(frame.count for frame in _cycle(cut)) < FEWEST_IN_CUT_CYCLE:
            continue
        yield Shown.WHOLE, signature, cut
        for quoted in paste.quoted if has_frames else ():
            yield Shown.IN_PIECES, signature, completed(cut, quoted)
        if signature.repeating and not paste.quoted:
            yield Shown.WITHOUT_EXCEPTION, replace(signature, exception=None, message=None), cut
    # Beside a traceback of its own, an exception in prose is somebody's guess.
    if all(is_launcher(failure.chain[0]) for failure in paste.whole):
        worded = (signature.message or signature.match) and signature.exception != "RecursionError"
        for quoted in paste.quoted:
            yield Shown.WHOLE, signature, Failure(chain=(quoted,))
            if worded and signature.frames and not paste.cut_off:
                yield Shown.WITHOUT_FRAMES, replace(signature, frames=()), Failure(chain=(quoted,))
    # A module and the name that it lacks say more than most messages do.
    for error in errors if signature.frames and (signature.message or signature.match) else ():
        if error.missing in BY_MODULE and error.owner and not error.frames:
            yield (
                Shown.NAME_ALONE,
                replace(signature, frames=()),
                Failure(chain=(Raised(error.type, error.line),)),
            )


def _match(known: KnownBug, paste: Paste, errors: list[NameFailure]) -> Match | None:
    readings = [
        (shown, part, failure)
        for signature in known.signatures
        for shown, part, failure in _readings(signature, paste, errors)
        if matches(part, failure) and not _recurses_in_own_code(known, part, failure)
    ]
    if not readings:
        return None
    listing = paste.listing
    exposed = known.status(listing)
    readings = [reading for reading in readings if _is_enough(*reading, exposed.status)]
    if not readings:
        return None
    shown, signature, failure = min(readings, key=lambda each: each[0])
    versions = stated_versions(listing)
    tried = [entry for entry in known.with_verdict(Verdict.FAIL) if entry.record.workaround is not None]
    return Match(
        bug=known.bug,
        failure=failure,
        shown=shown,
        why=(*_why(signature, failure), *([_CAVEATS[shown]] if shown in _CAVEATS else [])),
        by_frames=bool(signature.frames or signature.repeating),
        evidence=min((entry.cell.evidence for entry in known.with_verdict(Verdict.FAIL)), default=None),
        exposure=exposed,
        outside_range=exposed.status is Status.CLEAR or is_outside(known.claims, versions),
        fixed_in=fixed_in(known.claims, versions),
        fix_needs=tuple(fix_obstacles(known.claims, versions).values()),
        last_good=last_good(known.claims, versions),
        workaround_passed=(sum(bool(entry.record.workaround) for entry in tried), len(tried)),
        workaround_evidence=min((entry.cell.evidence for entry in tried), default=None),
    )


def _is_enough(shown: Shown, signature: Signature, failure: Failure, status: Status) -> bool:
    if shown is Shown.WITHOUT_FRAMES or _fits_many_bugs(signature, failure):
        return status is Status.AFFECTED
    return shown is not Shown.NAME_ALONE or status is not Status.CLEAR


def _fits_many_bugs(signature: Signature, failure: Failure) -> bool:
    """A bare type, signal or hang singles out a bug only together with the versions."""
    worded = signature.message or (signature.match and not (failure.signal or failure.timed_out))
    return not (worded or signature.frames or signature.repeating)


def _cycle(failure: Failure) -> list[Frame]:
    return [frame for raised in failure.chain for frame in repeating(raised)]


def _recurses_in_own_code(known: KnownBug, signature: Signature, failure: Failure) -> bool:
    """A model that calls itself drags its wrappers round too. That is the bug only if its script does so."""

    def has_own_frame(cycle: list[Frame]) -> bool:
        others = [each for each in cycle if not any(names_any(p, [each]) for p in signature.repeating)]
        installed = any(library_path(each.path) for each in cycle)
        return installed and any(
            not library_path(each.path) and "/lib/python" not in each.path for each in others
        )

    if not (signature.repeating and has_own_frame(_cycle(failure))):
        return False
    return not any(has_own_frame(_cycle(read_failure(log))) for log in known.failure_logs)


def _why(signature: Signature, failure: Failure) -> Iterator[str]:
    if signature.signal:
        yield f"the process died of {signature.signal}"
    if signature.timeout:
        yield "the process hung"
    if signature.exception:
        yield f"the exception is {signature.exception}"
    for pattern in filter(None, (signature.message, signature.match)):
        yield f"the message matches `{first_line(pattern)}`"
    frames = [frame for raised in failure.chain for frame in raised.frames]
    for pattern in signature.frames:
        yield f"it passes through {next(p for p in pattern.split('|') if names_any(p, frames)).strip()}"
    cycle = _cycle(failure)
    for pattern in signature.repeating:
        name = next(each for each in pattern.split("|") if names_any(each, cycle))
        yield f"{name.strip()} repeats"
