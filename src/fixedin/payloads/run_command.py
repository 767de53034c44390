"""Run a user's command with this environment's programs: `python -I run_command.py COMMAND...`.

It ends as the command did. If the command ran pytest, a last line names the tests that failed.
"""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from xml.etree import ElementTree

MARK = "fixedin-command:"  # read by judging/commands.py
ONLY_FIND = "FIXEDIN_ONLY_FIND"
MOST_TESTS = 100
LONGEST_TRACEBACK = 200000


def say(**facts):
    print("\n" + MARK, json.dumps(facts), flush=True)


def in_this_environment(name):
    """The words that start the program. Another Python would test its own packages, not the cell's."""
    program = shutil.which(name)
    if program is None:
        raise OSError("there is no such program")
    if os.path.abspath(program).startswith(os.path.dirname(sys.executable) + os.sep):
        return [program]
    if re.fullmatch(r"python[\d.]*", os.path.basename(program)):
        raise OSError("it is another Python than the cell's own, which is `python`")
    with open(program, "rb") as file:
        is_python_script = re.match(rb"#![^\n]*\bpython[\d.]*\s", file.read(512))
    return [sys.executable, program] if is_python_script else [program]


def node_id(case):
    """JUnit joins a test's folders, module and classes with dots."""
    name = case.get("name", "")
    parts = [part for part in case.get("classname", "").split(".") if part]
    parts, own = (parts, [name]) if parts else (name.split("."), [])  # a module that was not collected
    for end in range(len(parts), 0, -1):
        file = "/".join(parts[:end]) + ".py"
        if os.path.isfile(file):
            return "::".join([file, *parts[end:], *own])
    return "::".join([".".join(parts), *own])


def report_tests(path):
    try:
        cases = list(ElementTree.parse(path).iter("testcase"))
    except (OSError, ElementTree.ParseError):
        return
    failed = [(node_id(case), each) for case in cases for each in case if each.tag in ("failure", "error")]
    names = list(dict.fromkeys(name for name, _ in failed))
    if failed:
        first = failed[0][1]
        say(
            tests=names[:MOST_TESTS],
            more=len(names[MOST_TESTS:]),
            message=first.get("message", "")[:1000],
            traceback=(first.text or "")[-LONGEST_TRACEBACK:],
        )


def own_report(arguments):
    """Where the command itself sends pytest's report, if it does."""
    for word, following in zip(arguments, [*arguments[1:], ""]):
        option, _, value = word.partition("=")
        if option in ("--junitxml", "--junit-xml"):
            return value or following
    return None


def main(name, *arguments):
    os.unlink(__file__)  # the folder is the user's, and the command may look at every file
    report = os.path.join(tempfile.mkdtemp(), "pytest.xml")
    options = "--junitxml={} {}".format(shlex.quote(report), os.environ.get("PYTEST_ADDOPTS", ""))
    try:
        command = [*in_this_environment(name), *arguments]
        if ONLY_FIND in os.environ:
            return 0
        code = subprocess.call(command, env=dict(os.environ, PYTEST_ADDOPTS=options))
    except OSError as error:
        say(unstarted="{} cannot be started: {}".format(name, error.strerror or error))
        return 1
    if code < 0:
        if -code != signal.SIGKILL:
            signal.signal(-code, signal.SIG_DFL)
        os.kill(os.getpid(), -code)
    if code:
        report_tests(own_report(arguments) or report)
    return code


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
