"""Follow what one process printed, line by line, and collect its failures."""

import re
from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace

from fixedin.judging import patterns
from fixedin.judging.patterns import make_frame
from fixedin.model.failure import Failure, Frame, Raised

LONGEST_HEADING = 1000

_HEADING = re.compile(r"(.+):(\d{1,9}) ?in ?([\w.<>]+)$")
_SOURCE = re.compile(r"[❱>]? *\d+(?: |$)|[│╭╰┌└|+]|\.\.\. \d+ frames hidden")
_PATH_START = re.compile(r"[/~<]|[A-Za-z]:\\|in \S+:\d")


class Heading:
    def __init__(self) -> None:
        self._text = ""

    def feed(self, inside: str) -> Frame | None:
        """Take the inside of a line of the box. Returns a frame once its heading has ended."""
        # "in name:12" heads a frame that has no file.
        whole = self._text.startswith("in ") or bool(_HEADING.match(self._text))
        if not inside or (_SOURCE.match(inside) and (whole or not self._text)):
            return self.end()
        starts_another = len(self._text) > LONGEST_HEADING or (whole and _PATH_START.match(inside))
        frame = self.end() if starts_another else None
        self._text += inside[:LONGEST_HEADING]
        return frame

    def end(self) -> Frame | None:
        if not self._text:
            return None
        found, self._text = _HEADING.match(self._text), ""
        return make_frame(found[1], found[3], found[2]) if found else None


MANY = 100  # stands for a count of repeats that the tool did not print
MOST_FRAMES = 6000
MOST_CAUSES = 200


class Printed(Struct, frozen=True):
    """A failure, and how it stood in the output. An exception that was cut off has no type."""

    failure: Failure
    writer: str = ""
    position: int = 0  # of its first line
    aside: bool = False  # the process went on after it, or was already ending
    unhandled: bool = False  # Python itself printed it, as nobody caught it


@dataclass(slots=True)
class Draft:
    frames: list[Frame] = field(default_factory=list)
    type: str = ""
    message: list[str] | None = None  # None until the exception's own line
    announced: str = ""  # IPython names the type above the frames
    indent: int | None = None  # of the last frame
    since_frame: int = 0
    after_blank: bool = False
    complete: bool = False  # the message has ended


class Collector:
    """The failure that one process is printing. Finished ones appear in `found`."""

    def __init__(self, writer: str, found: list[Printed], *, pasted: bool) -> None:
        self._writer, self._found, self._pasted = writer, found, pasted
        self._previous = ""  # the last line with anything on it
        self._position = 0
        self.last_heard = 0  # the position of the last line that was part of a failure
        self._heading = Heading()
        self._definition = ""  # the function whose source pytest is showing
        self._in_pytest = self._in_pytest_notes = False
        self._reset()

    def _reset(self) -> None:
        self._draft: Draft | None = None
        self._chain: list[Raised] = []
        self._wrappers: list[Raised] = []  # exceptions whose message holds the traceback being read
        self._linked = self._aside = self._unhandled = self._in_group = self._other_thread = False
        self._crash: Failure | None = None
        self._start = self._repeat_below = 0
        self._margin = ""

    @property
    def idle(self) -> bool:
        return self._draft is None and not (self._linked or self._in_pytest or self._in_pytest_notes)

    def close(self) -> None:
        self._finish_exception()
        if chain := (*self._chain, *self._wrappers):
            failure = replace(self._crash, chain=chain) if self._crash else Failure(chain=chain)
            self._found.append(Printed(failure, self._writer, self._start, self._aside, self._unhandled))
        self._reset()

    def _finish_exception(self) -> None:
        self._boxed_frame(self._heading.end())
        draft, self._draft = self._draft, None
        if draft and (draft.frames or draft.type or self._crash):
            frames = draft.frames[::-1] if self._crash else draft.frames
            message = "\n".join(draft.message or ()).strip()
            self._chain.append(Raised(draft.type or draft.announced, message, tuple(frames)))
            if len(self._chain) > MOST_CAUSES:
                del self._chain[MOST_CAUSES // 2]

    def _begin(self) -> Draft:
        """Start an exception: the next of a chain after a link, and otherwise a new failure."""
        if not self._linked:
            self.close()
            self._start = self._position
            self._aside = self._in_pytest_notes or bool(patterns.ASIDE.match(self._previous))
            self._unhandled = bool(patterns.UNHANDLED.match(self._previous))
        self._linked, self.last_heard = False, self._position
        self._draft = Draft()
        return self._draft

    def _link(self) -> None:
        self._finish_exception()
        self._linked = True

    def _nest(self) -> None:
        self._link()
        self._wrappers[:0] = self._chain[-1:]
        del self._wrappers[MOST_CAUSES:], self._chain[-1:]

    def _add_frame(self, frame: Frame, indent: int | None) -> None:
        draft = self._draft
        if draft is None or draft.message is not None:
            draft = self._begin()
        draft.frames.append(frame)
        self.last_heard = self._position
        draft.indent, draft.since_frame, draft.after_blank = indent, 0, False
        if self._repeat_below:
            repeat(draft.frames, self._repeat_below, MANY)
            self._repeat_below = 0
        if len(draft.frames) > MOST_FRAMES:
            del draft.frames[MOST_FRAMES // 3 : -MOST_FRAMES // 3]

    def _boxed_frame(self, frame: Frame | None) -> None:
        if frame:
            self._add_frame(frame, None)

    @staticmethod
    def _name(draft: Draft, name: str, message: str) -> None:
        draft.type, draft.message = name, [message]


def repeat(frames: list[Frame], last: int, times: int) -> None:
    if 0 < last <= MANY:
        frames[-last:] = [replace(frame, count=frame.count + times) for frame in frames[-last:]]


MOST_MESSAGE_LINES = 100
PATIENCE = 200  # lines without a frame, after which a traceback is taken as cut off

_ZEROED = str.maketrans("123456789", "0" * 9)
_NESTS = re.compile(r"Original $|traceback ?: $")


class Transcript(Collector):
    """`feed` it lines. It decides what each is, from those that came before."""

    def feed(self, line: str, position: int) -> None:
        self._position = position
        if self._margin and line.lstrip()[: len(self._margin)].translate(_ZEROED) == self._margin:
            line = line.lstrip()[len(self._margin) :]
        text = line.lstrip()
        if self._in_group and text[:1] == "|":
            line = text[2:]
            text = line.lstrip()
        if not text:
            self._blank()
            return
        if not (self._landmark(text) or self._box(text) or (self._in_pytest and self._pytest(line, text))):
            self._ordinary(line, text)
        self._previous = text

    def _landmark(self, text: str) -> bool:
        """Lines that mean the same wherever they stand."""
        if patterns.HEADER in text:
            self._header(text.partition(patterns.HEADER)[0])
        elif patterns.CAUSE in text or patterns.CONTEXT in text:
            self._split_off_bare_cause()
            self._link()
        elif text[0] in "_=-" and (patterns.PYTEST_TITLE.match(text) or patterns.PYTEST_SECTION.match(text)):
            self.close()
            self._in_pytest, self._definition = text[0] == "_", ""
            self.last_heard = self._position
            self._in_pytest_notes = text[0] == "-" or "warnings summary" in text
        elif text[0] == "+" and self._in_group and (rule := patterns.GROUP_RULE.match(text)):
            if rule[1]:
                self._nest()
            else:
                self._link()
                self._linked = bool(rule[2])
        elif text[0] in "FWT" and (fatal := patterns.FATAL.match(text)):
            self._crashed(fatal[1], complete=False)
        elif text.startswith("!!! Recursion detected"):
            self._repeat_last_cycle()
        else:
            return False
        return True

    def _header(self, before: str) -> None:
        if self._draft and self._draft.type and (_NESTS.search(before) or self._introduces_traceback()):
            self._nest()
        elif self._draft and self._draft.type.endswith("RemoteTraceback"):
            self._draft, self._linked = None, True
        draft = self._begin()
        self._in_pytest = False
        self._aside |= bool(patterns.WARNING.search(before))
        self._in_group |= before.endswith("Exception Group ")
        if before.endswith("  ") and patterns.EXCEPTION.match(before.strip()):
            draft.announced = before.strip()

    def _introduces_traceback(self) -> bool:
        return self._previous.endswith(("with the following error:", "Original traceback:"))

    def _split_off_bare_cause(self) -> None:
        """A cause with no frames is a single line, which may have been taken for an earlier message's end."""
        lines = [line for line in (self._draft and self._draft.message) or () if line]
        if not (self._draft and len(lines) > 1 and lines[-1].strip() == self._previous):
            return
        if not lines[-2].endswith(":") and (named := _sure_exception(self._previous)):
            self._draft.message = lines[:-1]
            self._name(self._begin(), *named)

    def _crashed(self, words: str | None, *, complete: bool) -> None:
        self.close()
        draft = self._begin()
        draft.message, draft.complete, self._aside = [words or "timeout"], complete, False
        signal = patterns.CRASHES.get(words, "SIGABRT") if words else None
        self._crash = Failure(signal=signal, timed_out=not words)

    def _box(self, text: str) -> bool:
        draft = self._draft
        if text[0] != "│" and not (text[0] == "|" == text[-1] and draft and not draft.type):
            self._boxed_frame(self._heading.end())
            return text[0] in "╰└"
        self._boxed_frame(self._heading.feed(text[1:].removesuffix(text[0]).strip()))
        if draft and draft.message is None:
            draft.since_frame, draft.after_blank = 0, False
        return True

    def _pytest(self, line: str, text: str) -> bool:
        """pytest's long form names a frame below its source, and the last frame below the exception."""
        draft = self._draft
        if text == "E" or text.startswith("E "):
            self._pytest_error(text[1:].strip())
        elif place := patterns.PYTEST_PLACE.match(line):
            frame = patterns.make_frame(place[1], self._definition, place[2])
            self._definition = ""
            if draft and draft.type and not draft.complete:
                draft.frames.append(frame)
                draft.complete = True
            else:
                self._add_frame(frame, None)
        elif defined := patterns.DEFINITION.match(text):
            self._definition = self._definition or defined[1]
        elif line == text and (framed := patterns.frame_in(text)):
            self._add_frame(framed[0], None)
        return True

    def _pytest_error(self, text: str) -> None:
        draft = self._draft
        if draft and draft.message is not None and not draft.complete:
            if len(draft.message) < MOST_MESSAGE_LINES:
                draft.message.append(text)
            return
        if draft is None or draft.complete:
            draft = self._begin()
        named = patterns.EXCEPTION.match(text)
        if text.startswith("assert "):
            self._name(draft, "AssertionError", text)
        elif named and (":" in text or named[1].rpartition(".")[2][0].isupper()):
            self._name(draft, named[1], named[2] or "")

    def _blank(self) -> None:
        draft = self._draft
        if draft is None or self._in_pytest:
            return
        draft.after_blank = True
        if draft.message is not None and not draft.complete and not self._crash:
            # In a thread, people's words follow. A message that goes on usually shows that it will.
            goes_on = len(draft.message) > 1 or draft.message[0][-1:] in ("", ":")
            draft.complete = (self._pasted and not goes_on) or len(draft.message) >= MOST_MESSAGE_LINES
            draft.message.append("")

    def _ordinary(self, line: str, text: str) -> None:
        draft = self._draft
        indent = len(line) - len(text)
        if framed := patterns.frame_in(text):
            self._frame_line(*framed, indent)
        elif draft and self._crash and not draft.complete:
            if "(most recent call first)" in text:
                self._other_thread = text.startswith("Thread") and not self._crash.timed_out
            elif draft.frames and text != "...":
                draft.complete = True
        elif draft and draft.message is None:
            self._among_frames(draft, text, indent)
        elif draft and draft.message is not None and not draft.complete and not self._ends_message(text):
            draft.message.append(line)
            draft.complete = len(draft.message) >= MOST_MESSAGE_LINES
        else:
            self._between_tracebacks(text)

    def _ends_message(self, text: str) -> bool:
        return bool(patterns.NOT_MESSAGE.match(text) or patterns.ASIDE.match(text) or _shell_crash(text))

    def _frame_line(self, frame: Frame, margin: str, indent: int) -> None:
        draft = self._draft
        if draft and self._crash and not draft.complete:
            if not self._other_thread and len(draft.frames) < MOST_FRAMES:
                draft.frames.append(frame)
            return
        if draft and draft.type and not draft.complete:
            if "RayTaskError" in draft.type:
                self._nest()
            elif draft.message and len(draft.message) > 1 and not self._pasted:
                return  # TorchScript and Dynamo quote frames in their messages
        self._add_frame(frame, None if margin else indent)
        if margin:
            self._margin = margin.translate(_ZEROED)

    def _among_frames(self, draft: Draft, text: str, indent: int) -> None:
        draft.since_frame += 1
        if "repeated" in text or "skipping similar" in text:
            self._repeats(draft, text)
        is_source = draft.indent is not None and indent > draft.indent
        named = None if is_source else patterns.EXCEPTION.match(text)
        if named and self._is_exception(draft, named[1], indent):
            self._name(draft, named[1], named[2] or "")
        elif draft.since_frame > PATIENCE or text.startswith("```") or patterns.WARNING.search(text):
            self.close()

    def _is_exception(self, draft: Draft, name: str, indent: int) -> bool:
        if patterns.SURELY_EXCEPTION.search(name) or name.rpartition(".")[2] == draft.announced:
            return True
        if draft.after_blank or not draft.frames or name.isupper() or name == "wandb":
            return False
        if draft.indent is not None and indent < draft.indent:
            return True
        # With the indentation lost, the line after a frame is its source.
        return (draft.since_frame > 1 or draft.indent is None) and name.rpartition(".")[2][0].isupper()

    def _repeats(self, draft: Draft, text: str) -> None:
        if found := patterns.REPEATED.search(text):
            repeat(draft.frames, int(found[1] or 1), int(found[2]))
        elif found := patterns.REPEATED_BELOW.search(text):
            self._repeat_below = int(found[1])
        elif skipped := {(name, int(line)): int(n) for name, line, n in patterns.SKIPPED.findall(text)}:
            for at in range(len(draft.frames) - 1, max(len(draft.frames) - MANY, 0) - 1, -1):
                frame = draft.frames[at]
                if times := skipped.pop((frame.function, frame.line or 0), 0):
                    draft.frames[at] = replace(frame, count=frame.count + times)

    def _repeat_last_cycle(self) -> None:
        """pytest stops at the first frame that it has seen before."""
        frames = self._draft.frames if self._draft else []
        earlier = frames[-2 : -MANY - 2 : -1]
        if frames and frames[-1] in earlier:
            repeat(frames, earlier.index(frames[-1]) + 1, MANY)

    def _between_tracebacks(self, text: str) -> None:
        if self._draft:
            self._draft.complete = True
        if named := _sure_exception(text):
            self._name(self._begin(), *named)
        elif crash := _shell_crash(text):
            if not self._crash:
                self._crashed(crash, complete=True)
        elif self._pasted and (mention := _mention(text)):
            self._found.append(Printed(Failure(chain=(mention,)), self._writer, self._position))
        elif self._draft and self._draft.since_frame > PATIENCE:
            self.close()
        elif self._draft:
            self._draft.since_frame += 1


def _sure_exception(text: str) -> tuple[str, str] | None:
    named = patterns.EXCEPTION.match(text)
    return (named[1], named[2] or "") if named and patterns.SURELY_EXCEPTION.search(named[1]) else None


def _shell_crash(text: str) -> str | None:
    hinted = "fault" in text or "core dumped" in text or text.startswith(("Bus error", "Illegal instr"))
    found = patterns.SHELL_CRASH.match(text) if hinted else None
    return found[1] if found else None


def _mention(text: str) -> Raised | None:
    found = patterns.MENTION.search(text) if "Error: " in text or "Exception: " in text else None
    return Raised(found[1], found[2].strip()) if found else None
