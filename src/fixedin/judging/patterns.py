"""The single lines that tracebacks are made of, in each tool's spelling."""

import re
from functools import lru_cache

from fixedin.model.failure import Frame

HEADER = "Traceback (most recent call last)"
CAUSE = "The above exception was the direct cause of the following exception"
CONTEXT = "During handling of the above exception, another exception occurred"

CRASHES = {
    "Segmentation fault": "SIGSEGV",
    "Aborted": "SIGABRT",
    "Bus error": "SIGBUS",
    "Illegal instruction": "SIGILL",
    "Floating point exception": "SIGFPE",
    "Floating-point exception": "SIGFPE",
    "access violation": "SIGSEGV",
    "stack overflow": "SIGSEGV",
}
FATAL = re.compile(r"(?:Fatal Python error|Windows fatal exception): (.+)|Timeout \([\d:.]+\)!$")
SHELL_CRASH = re.compile(
    rf"(?:.{{0,200}}\d |zsh: )? *({'|'.join(name for name in CRASHES if name[0].isupper())})"
    r"(?::? \d+$|$| +\(core dumped\)|  )"
)

_ENDINGS = "(?:Error|Exception|ExceptionGroup|Interrupt|Exit|Iteration|RemoteTraceback)"
EXCEPTION = re.compile(r"((?:[^\W\d]\w*\.|<locals>\.)*[^\W\d]\w*)(?:\(\w+\))?(?::(?: (.*))?)?$")
SURELY_EXCEPTION = re.compile(rf"\w{_ENDINGS}$|^Exception(?:Group)?$")
MENTION = re.compile(rf"(?<![\w.])((?:\w{{1,80}}\.){{0,12}}[A-Z]\w{{0,80}}{_ENDINGS}): ([^`]+)")

# What stands before a traceback that did not end the process.
ASIDE = re.compile(
    r"Exception ignored |Error in atexit|Exception in thread |--- Logging error ---"
    r"|Task exception was never|.{0,300}:\d+: \w*Warning: .*:$"
)
UNHANDLED = re.compile(r"Exception ignored |Error in atexit|Exception in thread |Task exception was never")
WARNING = re.compile(r":\d+: \w*Warning: ")
# What follows a message and is no part of it.
NOT_MESSAGE = re.compile(
    r"```|~~~$|\"\"\"$|</?(?:details|pre|code)>|\[?\d{4}-\d\d-\d\d[ T:_]\d\d|\[?[WEIF]\d{3,4} \d\d:"
    r"|\[?(?:DEBUG|INFO|WARNING|ERROR|CRITICAL)[:\] ]|wandb: |srun: |slurmstepd: |\d{1,3}%\|"
    r"|\S{1,300}:\d+: \w*Warning: |\S{1,80} commented |(?:\(\S+\) )?(?:\S+@\S+)?\$ |(?:Call stack|Arguments):"
)

_FILE = re.compile(r"""File ["“]([^"“”]{1,1000})["”], line (\d{1,9}|\?+)(?:,? in ([\w.<>]+(?: \w+>)?))?""")
_FRAMES = [
    # pytest, then IPython from 8, then IPython before 8 and Colab
    re.compile(r"(?P<path>(?:[A-Za-z]:)?[^\s:][^:]{0,999}):(?P<line>\d{1,9}): in (?P<function>\S+)$"),
    re.compile(r"File (?P<path>.{1,1000}?):(?P<line>\d{1,9})(?:, in (?P<function>[^(]+)(?:\(.*)?)?$"),
    re.compile(
        r"(?P<path>(?:Cell|Input) In ?\[\d*\])(?:, line (?P<line>\d{1,9}))?(?:, in (?P<function>[^(]+).*)?$"
    ),
    re.compile(
        r"\[?(?P<path>(?:[/~.]|[A-Za-z]:\\).{0,1000}?\.pyx?|<[\w-]+>)(?:\]\(\S*\))? in "
        r"(?P<function><[^>]+>|[\w.]+(?=\())(?P<line>)"
    ),
]
PYTEST_PLACE = re.compile(r"(\S.{0,999}\.py):(\d{1,9}):(?: ([\w.]+))?$")
PYTEST_TITLE = re.compile(r"_{3,} \S.* _{3,}$|_ \S{20,} _$")
PYTEST_SECTION = re.compile(r"={3,} \S.* ={3,}$|-{3,} Captured .* -{3,}$")
DEFINITION = re.compile(r"(?:async )?def (\w+)\(")
GROUP_RULE = re.compile(r"(\+-)?\+-{10,}(?: (\d+|\.\.\.) -{10,})?$")

REPEATED = re.compile(r"\[Previous (?:line|(\d{1,4}) frames) repeated (\d{1,9}) more times?\]")
SKIPPED = re.compile(r"([\w<>]{1,200}) at line (\d{1,9}) \((\d{1,9}) times\)")
REPEATED_BELOW = re.compile(r"\.\.\. last (\d{1,4}) frames repeated, from the frame below")

_JOINTS = re.compile(
    rf'(?=File "[^"]{{1,1000}}", line \d)|(?=\[Previous line repeated)|(?={CAUSE})|(?={CONTEXT})'
    rf"|(?<=\s)(?=(?:\w{{1,80}}\.){{0,12}}[A-Z]\w{{0,80}}{_ENDINGS}: )|(?<=: )(?=Traceback \(most)"
)


_HEADING = re.compile(r"(.+):(\d{1,9}) ?in ?([\w.<>]+)$")
_SOURCE = re.compile(r"[❱>]? *\d+(?: |$)|[│╭╰┌└|+]|\.\.\. \d+ frames hidden")
_PATH_START = re.compile(r"[/~<]|[A-Za-z]:\\|in \S+:\d")
_LONGEST_HEADING = 1000


def make_frame(path: str, function: str | None, line: str | None) -> Frame:
    # IPython names a method with its class, and Python does not.
    name = (function or "<module>").strip().rpartition(".")[2]
    path = path.replace("\\\\", "/").replace("\\", "/")
    return Frame(path, name, int(line) if line and line.isdecimal() else None)


@lru_cache(maxsize=1024)
def frame_in(text: str) -> tuple[Frame, str] | None:
    """The frame that a line names, and whatever a logger put before it."""
    if found := _FILE.search(text):
        return make_frame(found[1], found[3], found[2]), text[: found.start()].rstrip()
    if " in " in text or text.startswith(("File ", "Cell In", "Input In")):
        for form in _FRAMES:
            if found := form.match(text):
                return make_frame(found["path"], found["function"], found["line"]), ""
    return None


def unflattened(line: str) -> list[str]:
    """The lines of a traceback that a web page or a JSON log has run together."""
    if "\\n " in line:
        return line.replace('\\"', '"').replace("\\\\", "/").split("\\n")
    return _JOINTS.split(line)


class BoxHeading:
    """The heading of a frame in one of rich's boxes, which may be wrapped over several lines."""

    def __init__(self) -> None:
        self._text = ""

    def feed(self, inside: str) -> Frame | None:
        """Take the inside of a line of the box. Returns a frame once its heading has ended."""
        # "in name:12" heads a frame that has no file.
        whole = self._text.startswith("in ") or bool(_HEADING.match(self._text))
        if not inside or (_SOURCE.match(inside) and (whole or not self._text)):
            return self.end()
        starts_another = len(self._text) > _LONGEST_HEADING or (whole and _PATH_START.match(inside))
        frame = self.end() if starts_another else None
        self._text += inside[:_LONGEST_HEADING]
        return frame

    def end(self) -> Frame | None:
        if not self._text:
            return None
        found, self._text = _HEADING.match(self._text), ""
        return make_frame(found[1], found[3], found[2]) if found else None
