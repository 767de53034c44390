"""What the install commands of a Dockerfile or a shell script ask for. Nothing is run."""

import json
import re
import shlex
from collections.abc import Iterable, Iterator

from msgspec import Struct

from fixedin.util.errors import InputError

LONGEST_COMMAND = 100_000

_DOCKERFILE = re.compile(
    r"^[ \t]{0,40}FROM[ \t]+(?:--\S+[ \t]+)?\S+(?:[ \t]+AS[ \t]+\S+)?[ \t]*$", re.M | re.I
)
_SCRIPT = re.compile(
    r"\s*(?:#.*\n\s*)*?(?:#!.*sh\b|(?:python\S* -m |uv )?pip[\d.]* install |conda (?:install|create) )"
)
_INSTRUCTION = re.compile(r"\s*(FROM|RUN|ARG|ENV|export)\s+(?:--\w+=\S+\s+)*(.*)", re.IGNORECASE)
_VARIABLE = re.compile(r"\$(?:\{(\w+)(?::?-([^}]*))?\}|(\w+))")
_INSTALLER = re.compile(r"(?:\S*/)?(?:pip[\d.]*|(conda|mamba|micromamba))")
_PYTHON = re.compile(r"(?:\S*/)?(?:python|pip)(3\.\d+)(?:-\w+)?")
_IMAGE = re.compile(r"(?:docker\.io/)?(?:library/)?(python|pytorch/pytorch):(\d+\.\d+(?:\.\d+)?)\b")
_INCLUDING = {"-r", "--requirement", "--requirements", "-c", "--constraint", "--constraints"}
_WITH_A_VALUE = {
    *("-i", "--index-url", "--extra-index-url", "--index", "--default-index", "-f", "--find-links"),
    *("-t", "--target", "--prefix", "--root", "--cache-dir", "--trusted-host", "--timeout", "--retries"),
    *("--default-timeout", "--no-binary", "--only-binary", "--upgrade-strategy", "--proxy", "--platform"),
    *("-C", "--config-settings", "--global-option", "--progress-bar", "--root-user-action", "--src"),
    *("-n", "--name", "-p", "--python", "--channel", "--torch-backend", "--index-strategy", "--link-mode"),
    *("--use-feature", "--use-deprecated", "--cert", "--solver", "--exclude-newer"),
}


class Install(Struct, frozen=True):
    line: int
    entries: list[str]  # each as a line of a requirements file or a conda environment


def is_script(text: str) -> bool:
    return bool(_DOCKERFILE.search(text) or _SCRIPT.match(text[:2000]))


def installs(lines: Iterable[tuple[int, str]], file: str) -> Iterator[Install]:
    """`lines` are numbered, and have their continuations joined."""
    variables: dict[str, str] = {}

    def value(use: re.Match[str]) -> str:
        return variables.get(use[1] or use[3]) or use[2] or use[0]

    for number, line in lines:
        uses = _VARIABLE.finditer(line)
        if len(line) + sum(len(value(use)) for use in uses) > LONGEST_COMMAND:
            problem = f"This command is longer than the limit of {LONGEST_COMMAND:,} characters."
            raise InputError(problem, "Check that it is the right file.", file=file, line=number)
        line = _VARIABLE.sub(value, line)
        found = _INSTRUCTION.match(line)
        instruction, rest = (found[1].upper(), found[2]) if found else ("RUN", line)
        if instruction == "FROM":
            image = _IMAGE.match(rest)
            yield Install(number, [f"{image[1].rpartition('/')[2]}={image[2]}" if image else f"FROM {rest}"])
            continue
        for words in _commands(rest):
            if instruction == "ENV" and words[1:] and "=" not in words[0]:
                words = [f"{words[0]}={words[1]}"]
            if instruction != "RUN" or len(words) == 1:
                variables |= dict(word.split("=", 1) for word in words if re.match(r"\w+=", word))
            elif entries := list(_entries(words)):
                yield Install(number, entries)


def _commands(line: str) -> Iterator[list[str]]:
    try:
        if line.startswith('["'):
            line = shlex.join(map(str, json.loads(line)))
        # `>` is left inside words: whoever wrote torch>=2 without quotes meant a requirement.
        lexer = shlex.shlex(re.sub(r"(?:^|\s)#.*", "", line), posix=True, punctuation_chars=";&|")
        lexer.whitespace_split, lexer.commenters = True, ""
        words = list(lexer)
    except ValueError:
        words = line.split()
    command: list[str] = []
    for word in (*words, ";"):
        if word.strip(";&|"):
            command.append(word)
            continue
        if command[-2:-1] in (["-c"], ["-lc"]) and command[0].endswith("sh"):
            yield from _commands(command[-1])
        elif command:
            yield command
        command = []


def _entries(words: list[str]) -> Iterator[str]:
    if "install" not in words and "create" not in words and "update" not in words:
        return
    if python := next(filter(None, map(_PYTHON.fullmatch, words)), None):
        yield f"python={python[1]}"
    start, installer = next(
        ((at, m) for at, w in enumerate(words) if (m := _INSTALLER.fullmatch(w))), (0, None)
    )
    verb = next((at for at in range(start, len(words)) if words[at] in ("install", "create", "update")), None)
    if installer is None or verb is None:
        return
    is_conda = bool(installer[1]) and "pip" not in words[start:verb]
    rest = iter(words[verb + 1 :])
    for word in rest:
        option, _, value = word.partition("=")
        if is_conda and option in ("-f", "--file"):
            yield f"-r {value or next(rest, '')}"
        elif option in _INCLUDING and not is_conda:
            yield f"{option.removesuffix('s')} {value or next(rest, '')}"
        elif word in _WITH_A_VALUE or word in ("-c", ">", ">>"):
            next(rest, None)
        elif not re.match(r"-|\d?>", word):
            yield word
