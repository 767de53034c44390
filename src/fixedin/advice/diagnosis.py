"""Match a pasted log to known bugs. Too little evidence is no match."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from fixedin.advice.catalogue import KnownBug, stated_versions
from fixedin.advice.log_parser import Paste, completed, read_paste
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
from fixedin.model.failure import Failure, Frame, Signature
from fixedin.model.workspace import Bug

_SHORTEST = 16  # a shorter line could be anybody's
_MOST_LINES = 30  # of one bug, since each is looked for throughout the text


class Resemblance:
    def __init__(self, bugs: Sequence[KnownBug]) -> None:
        self._unseen = _telling_lines(bugs)
        self.lines_seen: Counter[str] = Counter()  # by bug id

    def tap(self, blocks: Iterable[str]) -> Iterator[str]:
        for block in blocks:
            for line in [line for line in self._unseen if line in block]:
                self.lines_seen[self._unseen.pop(line)] += 1
            yield block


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


class Shown(IntEnum):
    """How much of a signature the text shows, from most to least."""

    WHOLE = 0
    IN_PIECES = 1
    WITHOUT_EXCEPTION = 2
    WITHOUT_FRAMES = 3


_CAVEATS = {
    Shown.IN_PIECES: "the traceback is cut off, and its exception is quoted elsewhere in the text",
    Shown.WITHOUT_EXCEPTION: "the traceback is cut off before its exception",
    Shown.WITHOUT_FRAMES: "the text shows no frames, but its versions are affected",
}


class Match(Struct, frozen=True, kw_only=True):
    bug: Bug
    failure: Failure
    shown: Shown
    why: tuple[str, ...]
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

    def as_json(self) -> dict[str, Any]:
        cause = root_cause(self.failure)
        if cause and self.failure.signal and is_launcher(cause):
            cause = None
        return {
            "python": self.listing.python,
            "versions": self.listing.full_versions,
            "exception": {"type": cause.type, "message": cause.message} if cause else None,
            "signal": self.failure.signal,
            "crash": self.failure.chain[0].message if self.failure.chain and not cause else None,
            "matches": [match.as_json() for match in self.matches],
            "considered": self.considered,
        }


def diagnose(bugs: Sequence[KnownBug], blocks: Iterable[str]) -> Diagnosis:
    signatures = list(dict.fromkeys(signature for known in bugs for signature in known.signatures))

    def matched(failure: Failure) -> tuple[int, ...]:
        return tuple(at for at, signature in enumerate(signatures) if matches(signature, failure))

    resemblance = Resemblance(bugs)
    axes = {axis for known in bugs for axis in known.bug.axes}
    with naming_owner((known.bug.id, signature) for known in bugs for signature in known.signatures):
        paste = read_paste(resemblance.tap(blocks), axes, matched)
        found = [match for known in bugs if (match := _match(known, paste))]
    found.sort(
        key=lambda match: (
            match.shown,
            match.failure.chain[:1] != paste.failure.chain[:1],
            list(Status).index(match.exposure.status),
            -len(match.why),
            -resemblance.lines_seen[match.bug.id],
        )
    )
    failure = found[0].failure if found else paste.failure
    return Diagnosis(listing=paste.listing, failure=failure, matches=tuple(found), considered=len(bugs))


def _readings(signature: Signature, paste: Paste) -> Iterator[tuple[Shown, Signature, Failure]]:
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


def _match(known: KnownBug, paste: Paste) -> Match | None:
    readings = [
        (shown, part, failure)
        for signature in known.signatures
        for shown, part, failure in _readings(signature, paste)
        if matches(part, failure) and not _recurses_in_own_code(known, part, failure)
    ]
    if not readings:
        return None
    shown, signature, failure = min(readings, key=lambda each: each[0])
    listing = paste.listing
    exposed = known.status(listing)
    needs_versions = shown is Shown.WITHOUT_FRAMES or _fits_many_bugs(signature, failure)
    if needs_versions and exposed.status is not Status.AFFECTED:
        return None
    versions = stated_versions(listing)
    tried = [entry for entry in known.with_verdict(Verdict.FAIL) if entry.record.workaround is not None]
    return Match(
        bug=known.bug,
        failure=failure,
        shown=shown,
        why=(*_why(signature, failure), *([_CAVEATS[shown]] if shown in _CAVEATS else [])),
        evidence=min((entry.cell.evidence for entry in known.with_verdict(Verdict.FAIL)), default=None),
        exposure=exposed,
        outside_range=exposed.status is Status.CLEAR or is_outside(known.claims, versions),
        fixed_in=fixed_in(known.claims, versions),
        fix_needs=tuple(fix_obstacles(known.claims, versions).values()),
        last_good=last_good(known.claims, versions),
        workaround_passed=(sum(bool(entry.record.workaround) for entry in tried), len(tried)),
        workaround_evidence=min((entry.cell.evidence for entry in tried), default=None),
    )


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
