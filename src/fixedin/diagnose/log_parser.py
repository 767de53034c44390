"""Read a pasted log or thread in one pass: its failures and its versions."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from fixedin.judging.lines import plain
from fixedin.judging.parser import Printed
from fixedin.judging.tracebacks import ending, is_launcher, read_printed
from fixedin.listings.version_evidence import Listing, VersionEvidence
from fixedin.listings.version_extraction import VersionExtractor
from fixedin.model.failure import Failure, Raised

MOST_KEPT = 50  # of each kind of failure, so that memory does not grow with the log


class Paste(Struct, frozen=True, kw_only=True):
    listing: Listing
    failure: Failure  # the one that the text is about, as best it shows
    whole: tuple[Failure, ...]  # tracebacks down to their exception, and crashes
    cut_off: tuple[Failure, ...]  # frames whose exception is missing
    quoted: tuple[Raised, ...]  # exceptions with no frames: in a title, in prose, or on a line of their own


def read_paste(
    blocks: Iterable[str], packages: Iterable[str] = (), wanted: Callable[[Failure], object] = lambda _: None
) -> Paste:
    """`wanted` sorts failures into kinds, so that a flood of one kind cannot crowd out another."""
    seen = VersionEvidence()
    mentions = VersionExtractor(seen, packages)

    def tapped() -> Iterator[str]:
        for block in map(plain, blocks):
            mentions.feed(block)
            yield block

    kept: dict[tuple[str, object], dict[Failure, None]] = {}
    last: deque[Printed] = deque(maxlen=MOST_KEPT)
    for printed in read_printed(tapped(), pasted=True):
        kind = _kind(printed)
        if kind == "whole":
            last.append(printed)
        failures = kept.setdefault((kind, wanted(printed.failure)), {})
        if len(failures) < MOST_KEPT:
            failures[printed.failure] = None

    def of_kind(name: str) -> tuple[Failure, ...]:
        return tuple(failure for (kind, _), failures in kept.items() if kind == name for failure in failures)

    # What a warning or a dying thread printed is the subject only where nothing else is.
    whole, cut_off = of_kind("whole") or of_kind("aside"), of_kind("cut off")
    quoted = tuple(raised for failure in of_kind("quoted") for raised in failure.chain)
    failure = ending(last) if last else whole[-1] if whole else Failure()
    if not failure.chain or is_launcher(failure.chain[0]):
        failure = _pieced_together(cut_off, quoted) or failure
    return Paste(listing=seen.listing(), failure=failure, whole=whole, cut_off=cut_off, quoted=quoted)


def _kind(printed: Printed) -> str:
    failure = printed.failure
    if failure.signal or failure.timed_out:
        return "whole"
    if not any(raised.frames for raised in failure.chain):
        return "quoted"
    return (
        "aside"
        if printed.aside and failure.chain[-1].type
        else "whole"
        if failure.chain[-1].type
        else "cut off"
    )


def completed(cut_off: Failure, quoted: Raised) -> Failure:
    """The frames, with an exception that the text quotes elsewhere."""
    return Failure(chain=(*cut_off.chain[:-1], replace(quoted, frames=cut_off.chain[-1].frames)))


def _pieced_together(cut_off: tuple[Failure, ...], quoted: tuple[Raised, ...]) -> Failure | None:
    if cut_off:
        return completed(cut_off[0], quoted[0]) if quoted else cut_off[0]
    return Failure(chain=quoted[:1]) if quoted else None
