"""Run a user's command with this environment's programs: `python -I run_command.py COMMAND...`.

It ends as the command did. A last line says what each run of pytest or unittest within it gave.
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

MARK = "fixedin-command:"  # read by judging/commands.py
ONLY_FIND = "FIXEDIN_ONLY_FIND"
MOST_TESTS = 100
OBSERVER = "fixedin-observe-tests.py"
# A command such as `PYTHONPATH=src pytest` drops the observer, so these programs put it back.
PROGRAMS = ("python", "python3", "pytest", "coverage", "torchrun", "accelerate", "deepspeed")
WRAPPER = '#!/bin/sh\nexport PYTHONPATH={}${{PYTHONPATH:+:$PYTHONPATH}}\nexec {} "$@"\n'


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


def observed(folder):
    """Set the observer up in a folder, and return the variables under which Python loads it."""
    site, programs, runs = (os.path.join(folder, name) for name in ("site", "bin", "runs"))
    for each in (site, programs, runs):
        os.mkdir(each)
    shutil.move(OBSERVER, os.path.join(site, "sitecustomize.py"))
    for name in PROGRAMS:
        program = shutil.which(name, path=os.path.dirname(sys.executable))
        if program:
            with open(os.path.join(programs, name), "w") as file:
                file.write(WRAPPER.format(shlex.quote(site), shlex.quote(program)))
            os.chmod(file.name, 0o755)
    env = dict(os.environ, FIXEDIN_TEST_RUNS=runs)
    for variable, first in (("PYTHONPATH", site), ("PATH", programs)):
        env[variable] = os.pathsep.join(filter(None, [first, env.get(variable)]))
    return env


def read_runs(folder):
    """What the observer wrote, in order. Only the first run to fail keeps its failures."""
    runs, has_failure = [], False
    for name in sorted(os.listdir(folder)):
        with open(os.path.join(folder, name)) as file:
            try:
                run = json.load(file)
            except ValueError:  # it was killed as it wrote
                run = {"state": "unfinished", "failed": []}
        failed = list(dict.fromkeys(run["failed"]))
        run.update(failures=len(failed), failed=failed[:MOST_TESTS])
        if has_failure:
            run.update(failed=[], message="", traceback="")
        has_failure = has_failure or bool(failed)
        runs.append(run)
    return runs


def main(name, *arguments):
    os.unlink(__file__)  # the folder is the user's, and the command may look at every file
    env = observed(tempfile.mkdtemp(prefix="fixedin-"))
    try:
        command = [*in_this_environment(name), *arguments]
        if ONLY_FIND in os.environ:
            return 0
        code = subprocess.call(command, env=env)
    except OSError as error:
        say(unstarted="{} cannot be started: {}".format(name, error.strerror or error))
        return 1
    if code < 0:
        if -code != signal.SIGKILL:
            signal.signal(-code, signal.SIG_DFL)
        os.kill(os.getpid(), -code)
    say(runs=read_runs(env["FIXEDIN_TEST_RUNS"]))
    return code


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
