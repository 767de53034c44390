"""Advice from the history of error messages: which package wrote this one, and since when.

A message that is new may only reword an old check, or report the user's own mistake. So its age is advice
only where it announces a change; otherwise it is a hint.
"""

import enum
import re
from difflib import SequenceMatcher

from msgspec import Struct
from packaging.requirements import Requirement

from fixedin.api.changes import requirement
from fixedin.api.history import History
from fixedin.api.library import ApiHistories
from fixedin.api.messages import Message, MessageMatch, find_messages, messages_of
from fixedin.api.release_sets import NO_RELEASES, ReleaseSet
from fixedin.diagnose.advice import Advice, AdviceSource, Basis
from fixedin.diagnose.log_parser import Paste, module_of
from fixedin.diagnose.splits import named_packages, releases_in_use
from fixedin.diagnose.tables import TABLES, listed_changes
from fixedin.judging.signatures import root_cause
from fixedin.listings.version_evidence import Listing
from fixedin.model.failure import Raised
from fixedin.model.packages import SAME_CODE

_FEWEST_CHARACTERS = 24  # of a template, that the text must have
_SAME_CHECK = 0.6  # how alike two templates of one module are, if one rewords the other
_TO_INSTALL = re.compile(r"""(?i)\binstall ['"`]([\w.-]+)""")


class Ground(enum.Enum):
    """What, beyond a message's age, says that a release is the cause."""

    ANNOUNCED = "it says itself that something changed"
    TRIPPED = "the library that called it is older than the check"
    DROPPED = "the library that called it is newer than the check's removal"
    NONE = "it may only report a mistake, as most such messages do"


class MessageOrigin(Struct, frozen=True):
    """Where a message comes from."""

    history: History
    places: list[Message]
    releases: ReleaseSet  # that have the check, however they word it

    @property
    def is_new(self) -> bool:
        return self.releases.first > 0

    @property
    def is_gone(self) -> bool:
        return self.releases.last < self.history.everything.last


def from_listed_changes(histories: ApiHistories, paste: Paste) -> list[Advice]:
    """Changes in compiled code or in behaviour, which no history shows."""
    for change in listed_changes():
        text = paste.text if change.outside_exception else paste.error or paste.text
        found = re.search(change.wording, text)
        if not found or (change.frame and not paste.passes_through(change.frame)):
            continue
        if change.statement and not paste.fails_at(change.statement):
            continue
        install = tuple(map(found.expand, change.install))
        package = Requirement(install[0]).name
        if change.needs_package and package not in (*paste.packages, *paste.listing.versions):
            continue
        if change.in_subclasses and _is_about_own_class(histories.of_package(package), paste):
            continue
        advice = Advice(
            source=AdviceSource.MESSAGE,
            package=package,
            install=install,
            why=change.what,
            evidence=Basis.LISTED,
            is_hint=change.is_hint,
        )
        return [advice]
    return []


def _is_about_own_class(history: History | None, paste: Paste) -> bool:
    """Whether one of the package's classes lacks an attribute."""
    owners = [error.owner for error in paste.name_errors if not error.function]
    return history is not None and any(any(history.defining(owner)) for owner in owners)


def from_messages(histories: ApiHistories, paste: Paste) -> list[Advice]:
    raised = root_cause(paste.failure)
    if raised is None:
        raised = Raised("", paste.bare_message or paste.text.strip().rpartition("\n")[2])
    origin = origin_of(histories, raised, paste.listing)
    if origin is None or not (origin.is_new or origin.is_gone):
        return []
    history, releases = origin.history, origin.releases
    ground = _ground(histories, origin, raised, paste)
    in_use = releases_in_use(history, paste.listing)
    is_contradicted = bool(in_use and not in_use & releases)
    if ground is not Ground.ANNOUNCED and (is_contradicted or _has_another_writer(origin, raised)):
        return []
    if ground is Ground.NONE and origin.is_gone:
        return []  # the check has mostly moved, or gone with the feature, so later releases fail too
    install = []
    why = f"{history.package} writes this message from {history.releases[releases.first]} on"
    if origin.is_gone:
        span = f"{history.releases[releases.first]} to {history.releases[releases.last]}"
        why = f"only {history.package} {span} write this message"
    if origin.is_new:
        install.append(requirement(history, 0, releases.first - 1))
    if origin.is_gone and ground is not Ground.ANNOUNCED:
        install.insert(0, requirement(history, releases.last + 1, history.everything.last))
    advice = Advice(
        source=AdviceSource.MESSAGE,
        package=history.package,
        install=tuple(install),
        why=f"{why}; {ground.value}",
        evidence=Basis.INFERRED,
        is_hint=ground is not Ground.ANNOUNCED or not install or is_contradicted,
    )
    return [advice]


def _has_another_writer(origin: MessageOrigin, raised: Raised) -> bool:
    """Whether the words are likelier those of compiled code: a library's `raise` would leave its frame."""
    may_imitate = origin.history.package in TABLES.imitating_packages
    if not raised.frames:
        return may_imitate
    module = module_of(raised.frames[-1])
    if may_imitate:
        return all(place.module != module for place in origin.places)
    return not module


def origin_of(histories: ApiHistories, raised: Raised, listing: Listing) -> MessageOrigin | None:
    """The one package that writes this message. The innermost frame says which, if there is one."""
    packages = histories.prominent.union(named_packages(listing))
    module = raised.frames and module_of(raised.frames[-1])
    if module:
        history = histories.of_module(module)
        if history is None:
            return None
        packages = frozenset([history.package])
    best = _best_of_one_package(find_messages(histories, raised.message, packages), listing)
    places: list[Message] = []
    releases = NO_RELEASES
    for match in best:  # a message that is cut short may fit several templates
        places += match.places
        releases |= match.releases | match.unknown
    if not any(_may_raise(place, raised.type) for place in places):
        return None
    return MessageOrigin(best[0].history, places, _with_rewordings(best[0].history, places, releases))


def _best_of_one_package(matches: list[MessageMatch], listing: Listing) -> list[MessageMatch]:
    """The longest matches. None if several packages have them, and the text singles none out."""
    by_package: dict[str, list[MessageMatch]] = {}
    for match in matches:
        if match.matched == matches[0].matched >= _FEWEST_CHARACTERS:
            by_package.setdefault(match.history.package, []).append(match)
    writers = by_package.keys() & listing.versions.keys() or set(by_package)
    for twin, package in SAME_CODE.items():
        if package in writers:
            writers.discard(twin)
    if len(writers) != 1:
        return []
    return by_package[writers.pop()]


def _may_raise(place: Message, exception: str) -> bool:
    if not exception or place.kind != "raise":
        return True
    return place.exception in ("", exception.rpartition(".")[2])


def _with_rewordings(history: History, places: list[Message], releases: ReleaseSet) -> ReleaseSet:
    """Add the releases of a like message that ends where this one begins, or begins where it ends."""
    others = []
    for module in dict.fromkeys(place.module for place in places):
        others += messages_of(history, module)
    known = list(places)
    for place in known:  # grows as rewordings are found
        for other in others:
            meets = other.releases & releases.neighbours() and not other.releases & place.releases
            if meets and other not in known and _are_alike(place, other):
                known.append(other)
                releases |= other.releases
    return releases


def _are_alike(one: Message, other: Message) -> bool:
    wanted, also_wanted = (_TO_INSTALL.findall(each.template) for each in (one, other))
    if wanted and also_wanted and wanted != also_wanted:
        return False  # a new dependency, in the old words
    if one.function == other.function and one.announces_change and other.announces_change:
        return one.kind == other.kind
    likeness = SequenceMatcher(None, one.template.split(), other.template.split()).ratio()
    return (one.kind == "warn") == (other.kind == "warn") and likeness >= _SAME_CHECK


def _ground(histories: ApiHistories, origin: MessageOrigin, raised: Raised, paste: Paste) -> Ground:
    is_error = any(place.kind != "warn" for place in origin.places)
    if origin.is_new and is_error and any(place.announces_change for place in origin.places):
        return Ground.ANNOUNCED
    caller = _calling_library(histories, origin.history, raised)
    if caller is None or not is_error:
        return Ground.NONE
    in_use = releases_in_use(caller, paste.listing)
    if not in_use:
        return Ground.NONE
    dates, called = origin.history.head.dates, caller.head.dates[in_use.last]
    if origin.is_new and "" < called < dates[origin.releases.first]:
        return Ground.TRIPPED
    if origin.is_gone and "" < dates[origin.releases.last + 1] < called:
        return Ground.DROPPED
    return Ground.NONE


def _calling_library(histories: ApiHistories, writer: History, raised: Raised) -> History | None:
    """The package whose frame is just above the writer's."""
    for frame in reversed(raised.frames):
        history = histories.of_module(module_of(frame))
        if history is not writer:
            return history
    return None
