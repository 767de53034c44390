"""Recognise the errors that say a module, name or parameter is missing, in each Python's wording."""

import enum
import re
from collections.abc import Iterable

from msgspec import Struct

from fixedin.judging.signatures import library_path
from fixedin.judging.tracebacks import is_launcher
from fixedin.model.failure import Failure, Frame, Raised


class Missing(enum.StrEnum):
    MODULE = "module"
    IMPORTED_NAME = "imported name"
    MODULE_ATTRIBUTE = "module attribute"
    CLASS_ATTRIBUTE = "class attribute"
    INSTANCE_ATTRIBUTE = "instance attribute"
    KEYWORD = "keyword"  # the callee does not take it
    ARGUMENT = "argument"  # the caller did not give it
    POSITION = "position"  # the callee takes fewer positional arguments


BY_MODULE = (Missing.MODULE, Missing.IMPORTED_NAME, Missing.MODULE_ATTRIBUTE)  # these name the module in full

_Q = "['\"`\u2018\u2019\u201c\u201d]?"
_OWNER = r"(?P<owner>[^\W\d][\w.]{0,200}(?<!\.))"
_WORD = r"(?P<word>[^\W\d]\w{0,200})"
_CALLEE = r"(?<![\w.>*])(?:(?P<owner>[^\W\d]\w{0,200})\.)?(?P<function>[^\W\d]\w{0,200})\(\)"
_NO_ATTRIBUTE = f"has no attribute {_Q}{_WORD}"
WORDINGS = [
    (Missing.MODULE, "ModuleNotFoundError", rf"No module named {_Q}(?:{_OWNER}\.)?(?P<word>\w{{1,200}})"),
    (
        Missing.IMPORTED_NAME,
        "ImportError",
        f"cannot import name {_Q}{_WORD}{_Q} from (?!partially ){_Q}{_OWNER}",
    ),
    (Missing.IMPORTED_NAME, "ImportError", f"cannot import name {_Q}{_WORD}{_Q}$"),  # before Python 3.7
    (Missing.MODULE_ATTRIBUTE, "AttributeError", f"(?<!initialized )module {_Q}{_OWNER}{_Q} {_NO_ATTRIBUTE}"),
    (Missing.MODULE_ATTRIBUTE, "AttributeError", f"Can't get attribute '{_WORD}' on <module '{_OWNER}'"),
    (Missing.MODULE_ATTRIBUTE, "AttributeError", f"(?:^|: )No {_OWNER} attribute {_WORD}$"),
    (Missing.MODULE_ATTRIBUTE, "AttributeError", rf"\b(?P<owner>np)\.{_WORD}`? was removed in the NumPy"),
    (Missing.CLASS_ATTRIBUTE, "AttributeError", f"type object {_Q}{_OWNER}{_Q} {_NO_ATTRIBUTE}"),
    (Missing.INSTANCE_ATTRIBUTE, "AttributeError", rf"(?<![\w.]){_OWNER}{_Q} object {_NO_ATTRIBUTE}"),
    (Missing.KEYWORD, "TypeError", f"{_CALLEE} got an unexpected keyword argument {_Q}{_WORD}"),
    (Missing.ARGUMENT, "TypeError", rf"{_CALLEE} missing \d+ required [\w-]+ arguments?: {_Q}{_WORD}"),
    (
        Missing.POSITION,
        "TypeError",
        rf"{_CALLEE} takes (?:from \d+ to )?(?P<takes>\d{{1,3}}) positional arguments? "
        r"but (?P<given>\d{1,3}) ",
    ),
]
# A library looks a name from a saved file up in its own code, and words the miss itself.
_LOOKUPS = [
    (
        Missing.MODULE,
        "transformers.models",
        re.compile(r"has model type `([\w-]+)` but Transformers does not"),
    ),
    (Missing.IMPORTED_NAME, "transformers", re.compile(r"Tokenizer class (\w+) does not exist")),
    (
        Missing.IMPORTED_NAME,
        "transformers",
        re.compile(r"Could not find (\w+) neither in <module 'transformers"),
    ),
    (Missing.IMPORTED_NAME, "datasets.features", re.compile(r"Feature type '(\w+)' not found")),
]
_MODEL_TYPE = re.compile(r"'([\w-]+)'")
_CLUES = ("has no attribute", "argument", "cannot import name", "No module named")
_WRAPPER = "because of the following error"
# Frames that only pass the request on.
_MACHINERY = {"__getattr__", "__getattribute__", "_get_module", "import_module"}
_MOST_LINES = 50
_CONTEXT = 1500  # characters


class NameFailure(Struct, frozen=True, kw_only=True):
    missing: Missing
    type: str  # of the exception that says so, behind any wrapper
    line: str
    owner: str = ""  # a module or a class
    function: str = ""
    word: str = ""
    takes: int = 0
    given: int = 0
    frames: tuple[Frame, ...] = ()  # down to the one that asked for the name
    code: str = ""  # the source lines that the traceback shows last

    @property
    def is_shadowed(self) -> bool:
        """Whether a file or folder of the same name was imported in place of the installed package."""
        if (
            "(unknown location)" in self.line
            or "consider renaming" in self.line
            or "not a package" in self.line
        ):
            return True
        for frame in self.frames:
            if f"/{frame.path}".endswith(f"/{self.owner}.py") and not library_path(frame.path):
                return True
        found = re.search(r"\(([^()]+\.py)\)", self.line.replace("\\", "/"))
        if not found or "/" not in found[1] or library_path(found[1]) or "..." in found[1]:
            return False
        root = self.owner.partition(".")[0]
        checkout = rf"(?i)(/src|\.egg|packages|/{root.replace('_', '.')}[^/]*)/{root}/"
        return not re.search(checkout, found[1])


def name_failure(line: str, frames: Iterable[Frame] = (), code: str = "") -> NameFailure | None:
    line = line.strip()[:2000]
    for missing, exception, wording in WORDINGS:
        if found := re.search(wording, line):
            parts = found.groupdict(default="")
            asking = [frame for frame in frames if "<frozen" not in frame.path]
            while asking and asking[-1].function in _MACHINERY:
                asking.pop()
            if missing is not Missing.INSTANCE_ATTRIBUTE:
                line = line[found.start() :].lstrip(": ")
            return NameFailure(
                missing=missing,
                type=exception,
                line=line,
                owner="numpy" if "NumPy" in wording else parts.get("owner", ""),
                function=parts.get("function", ""),
                word=parts.get("word", ""),
                takes=int(parts.get("takes", 0)),
                given=int(parts.get("given", 0)),
                frames=tuple(asking),
                code=code,
            )
    return None


class NameLines:
    """Keeps the lines of a text that read like such an error, with the source shown above each."""

    def __init__(self) -> None:
        self._above: dict[str, str] = {}

    def feed(self, block: str) -> None:
        """Take a piece of the text that has no colours and ends with a line."""
        if len(self._above) >= _MOST_LINES:
            return
        for clue in _CLUES:
            end = 0
            for _ in range(_MOST_LINES):
                at = block.find(clue, end)
                if at < 0:
                    break
                start, end = block.rfind("\n", 0, at) + 1, block.find("\n", at) + 1 or len(block)
                line = block[max(start, at - 500) : min(end, at + 500)].strip()
                if line not in self._above and name_failure(line):
                    self._above[line] = block[max(start - _CONTEXT, 0) : start]

    def in_failure(self, failure: Failure) -> list[NameFailure]:
        """The last error and those that it only reports again, innermost first."""
        found: list[NameFailure] = []
        for raised in reversed([raised for raised in failure.chain if not is_launcher(raised)]):
            own = self._in_exception(raised)
            if not (own or re.search("Import|Module|Runtime|Raised|Ray|Group", raised.type)):
                break  # the earlier errors were handled
            if own:
                found = [own, *(each for each in found if each.word != own.word or each.owner != own.owner)]
        return found

    def loose(self) -> list[NameFailure]:
        """Those with no exception's name before them too, as loggers and people write them."""
        return [found for line in self._above if (found := name_failure(line))]

    def _in_exception(self, raised: Raised) -> NameFailure | None:
        looked_up = _failed_lookup(raised)
        if looked_up:
            return looked_up
        wrapped = _WRAPPER in raised.message
        if not (
            wrapped or raised.type.endswith(("ImportError", "NotFoundError", "AttributeError", "TypeError"))
        ):
            return None
        line = raised.message.rpartition("traceback):")[2].strip().partition("\n")[0]
        above = next((above for seen, above in self._above.items() if line[:200] in seen), "")
        return name_failure(line, () if wrapped else raised.frames, _last_code(above))


def _failed_lookup(raised: Raised) -> NameFailure | None:
    lookups = _LOOKUPS
    if (
        raised.type == "KeyError"
        and raised.frames
        and raised.frames[-1].path.endswith("/configuration_auto.py")
    ):
        lookups = [(Missing.MODULE, "transformers.models", _MODEL_TYPE)]
    for missing, owner, wording in lookups:
        found = wording.search(raised.message[:2000])
        if found:
            word = found[1].replace("-", "_")
            return NameFailure(missing=missing, type=raised.type, line=found[0], owner=owner, word=word)
    return None


def _last_code(above: str) -> str:
    """The statement of the last frame. IPython and Rich mark it among its neighbours."""
    lines = above.splitlines()
    start = max(
        (at for at, line in enumerate(lines) if re.search(r'File "|\.py:\d| in \S+\(|In ?\[', line)),
        default=-1,
    )
    shown = lines[start + 1 :] if start >= 0 else []
    return "\n".join([line for line in shown if re.search(r"-> *\d|❱", line)] or shown[:8])
