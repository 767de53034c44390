"""A third party's subclass or override that was written for another release of its base class."""

import re
from collections.abc import Iterator

from fixedin.api.changes import requirement
from fixedin.api.history import History
from fixedin.api.library import ApiHistories
from fixedin.api.lookup import Name, read, signatures
from fixedin.api.release_sets import NO_RELEASES, ReleaseSet
from fixedin.api.walker import Access
from fixedin.diagnose.advice import Advice, AdviceSource, Basis
from fixedin.diagnose.log_parser import Paste, module_of
from fixedin.diagnose.singling_out import is_rare
from fixedin.diagnose.splits import releases_in_use
from fixedin.diagnose.tables import TABLES, BaseClass
from fixedin.judging.name_errors import Missing, NameFailure

_TAKEN = re.compile(r"'([\w-]+)' is already used by a Transformers config")
_MODEL_INSIDE = re.compile(r"(?=([A-Z]\w+For[A-Z]\w+))")


def from_subclasses(histories: ApiHistories, error: NameFailure, paste: Paste) -> list[Advice]:
    found: list[Advice] = []
    if error.missing is Missing.KEYWORD and error.function != "__init__":
        found += _keyword_of_caller(histories, error)
        found += _keyword_of_base(histories, error, paste)
        found += _keyword_of_model(histories, error, paste)
    elif error.missing in (Missing.INSTANCE_ATTRIBUTE, Missing.CLASS_ATTRIBUTE):
        found += _attribute_never_set(histories, error)
        found += _attribute_of_base(histories, error, paste)
    return found[:1]


def from_taken_names(histories: ApiHistories, paste: Paste) -> list[Advice]:
    """A third party registers a model of its own, under a name that transformers has since taken."""
    taken = _TAKEN.search(paste.error)
    history = histories.of_package("transformers")
    if not taken or history is None:
        return []
    having = history.span(f"transformers.models.{taken[1].replace('-', '_')}")
    if having.first <= 0:
        return []
    why = f"transformers has a model type `{taken[1]}` of its own from {history.releases[having.first]} on"
    return [_advice(history, ReleaseSet.between(0, having.first), why)]


def _bases(histories: ApiHistories, subclass: str) -> Iterator[tuple[History, BaseClass]]:
    """Those that a class of this name may have, unless it is the package's own. "" may have any."""
    for base in TABLES.base_classes:
        history = (
            histories.of_module(base.path) if re.search(base.subclasses, subclass) or not subclass else None
        )
        if history and not any(history.defining(subclass)):
            yield history, base


def _advice(history: History, usable: ReleaseSet, why: str, *, is_hint: bool = False) -> Advice:
    """For the newest stretch of the usable releases."""
    start, end = usable.runs()[-1]
    return Advice(
        source=AdviceSource.SUBCLASS,
        package=history.package,
        install=(requirement(history, start, end - 1),),
        why=why,
        evidence=Basis.INFERRED,
        notes=(f"Or update the code that was written for another {history.package}.",),
        is_hint=is_hint,
    )


def _before_keyword(history: History, path: str, keyword: str) -> ReleaseSet:
    """The releases that have a function, from before it named a keyword; none if it always has, or never."""
    known = signatures(history, path)
    naming = ReleaseSet.union(releases for signature, releases in known if keyword in signature.keywords)
    if not naming:
        return NO_RELEASES
    return ReleaseSet.union(releases for _, releases in known) & ReleaseSet.between(0, naming.first)


def _keyword_of_caller(histories: ApiHistories, error: NameFailure) -> Iterator[Advice]:
    """A library's function gained a parameter, and hands it on to code that does not know it."""
    frames = [frame for frame in error.frames if not module_of(frame).startswith("torch.")]
    module = module_of(frames[-1]) if frames else ""
    history = histories.of_module(module)
    if history is None or not is_rare(error.word):
        return
    callers = [key for key in history.names(module) if f".{key}".endswith(f".{frames[-1].function}")]
    befores = [_before_keyword(history, f"{module}.{key}", error.word) for key in callers]
    before = min(filter(None, befores), key=lambda releases: releases.last, default=None)
    if before and not (error.owner and any(history.defining(error.owner))):
        since = history.releases[before.last + 1]
        why = f"{history.package} passes `{error.word}` from {since} on, and {error.function}() was written"
        yield _advice(history, before, f"{why} for an earlier release")


def _keyword_of_base(histories: ApiHistories, error: NameFailure, paste: Paste) -> Iterator[Advice]:
    """A base class gained a keyword in a method that subclasses override. No frame shows the call."""
    is_private = bool(error.owner) and error.function.startswith("_")
    if error.frames or not is_rare(error.word) or not (is_rare(error.function) or is_private):
        return
    for history, base in _bases(histories, error.owner):
        before = _before_keyword(history, f"{base.path}.{error.function}", error.word)
        if before and not releases_in_use(history, paste.listing) & before:
            since = history.releases[before.last + 1]
            why = f"{base.path}.{error.function} takes `{error.word}` from {since} on"
            yield _advice(history, before, f"{why}, and this override was written for an earlier release")


def _keyword_of_model(histories: ApiHistories, error: NameFailure, paste: Paste) -> Iterator[Advice]:
    """A model such as LlavaLlamaForCausalLM names its base, which gained a keyword that `generate` passes."""
    history = histories.of_package("transformers")
    if history is None or not is_rare(error.word) or any(history.defining(error.owner)):
        return
    for base in _MODEL_INSIDE.findall(error.owner):
        method = f"transformers.{base}.{error.function}"
        before = _before_keyword(history, method, error.word)
        if before and not releases_in_use(history, paste.listing) & before:
            why = f"{method} takes `{error.word}` from {history.releases[before.last + 1]} on"
            yield _advice(history, before, f"{why}, and {error.owner} was written for an earlier release")


def _attribute_never_set(histories: ApiHistories, error: NameFailure) -> Iterator[Advice]:
    """A method misses an attribute that its class has set only since some release.

    So the object did not pass through that set-up: an earlier release pickled it, or a subclass skips it.
    """
    if not error.frames or error.missing is not Missing.INSTANCE_ATTRIBUTE:
        return
    module = module_of(error.frames[-1])
    history = histories.of_module(module)
    if history is None or (error.code.strip() and f"self.{error.word}" not in error.code):
        return
    methods = [key for key in history.names(module) if key.endswith(f".{error.frames[-1].function}")]
    owners = [method.partition(".")[0] for method in methods]
    if error.owner in owners:
        owners = [error.owner]
    for owner in owners:
        having, lacking = _having_and_lacking(histories, history, f"{module}.{owner}", error.word)
        earlier = lacking & ReleaseSet.between(0, max(having.first, 0))
        if earlier and _is_set_up_by_base(histories, history, f"{module}.{owner}.{error.word}"):
            why = f"{history.package} sets {owner}.{error.word} from {history.releases[having.first]} on"
            yield _advice(
                history, earlier, f"{why}, and this object was saved or written for an earlier release"
            )


def _attribute_of_base(histories: ApiHistories, error: NameFailure, paste: Paste) -> Iterator[Advice]:
    """The class's name says which base it has, and that base lost or gained the attribute."""
    for history, base in _bases(histories, error.owner):
        having, lacking = _having_and_lacking(histories, history, base.path, error.word)
        if not having or not lacking:
            continue
        name, in_use = f"{base.path}.{error.word}", releases_in_use(history, paste.listing)
        earlier = lacking & ReleaseSet.between(0, having.first)
        # `MyModel` may well have another base, even where transformers is installed.
        is_hint = not (history.package in paste.packages or re.search(base.only_subclasses, error.owner))
        if lacking.last > having.last and not in_use & (earlier | having):
            why = f"{name} was removed in {history.releases[having.last + 1]}, and {error.owner} inherited it"
            yield _advice(history, having, why, is_hint=is_hint)
        elif earlier and (in_use & earlier or not _is_set_up_by_base(histories, history, name)):
            why = f"{name} came in {history.releases[having.first]}, and {error.owner} would inherit it"
            yield _advice(history, having, why, is_hint=is_hint)
        elif earlier:
            why = f"{history.package} sets {name} from {history.releases[having.first]} on"
            why += f", and {error.owner} was written for an earlier release"
            yield _advice(history, earlier, why, is_hint=is_hint or not (in_use or error.frames))


def _having_and_lacking(
    histories: ApiHistories, history: History, owner: str, attribute: str
) -> tuple[ReleaseSet, ReleaseSet]:
    """Of the releases with a class, those whose instances have an attribute, and those that lack it."""
    lookup = read(histories, history, Name(f"{owner}.{attribute}", access=Access.INSTANCE))
    return lookup.present, read(histories, history, Name(owner)).present.without(
        lookup.present | lookup.unknown
    )


def _is_set_up_by_base(histories: ApiHistories, history: History, path: str) -> bool:
    """Whether only instances have it, so that a subclass which skips the base's set-up lacks it."""
    return not read(histories, history, Name(path, access=Access.ATTRIBUTE)).present
