"""The reader, on what Python, Rich and pytest really print, and on what logs and web pages do to it."""

import json
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from fixedin.judging.excerpts import MOST_BYTES, MOST_LINES, excerpt
from fixedin.judging.signatures import describe, learn, matches
from fixedin.judging.tracebacks import read_chain, read_failure
from fixedin.model.failure import Failure, Signature

REPORTS = Path(__file__).parents[1] / "data" / "reports"
PLAIN = (REPORTS / "traceback_plain.txt").read_text()
TORCHRUN = (REPORTS / "traceback_torchrun.txt").read_text()
CYCLE = """\
def ping(n):
    return pong(n)
def pong(n):
    return ping(n)
"""
PING_PONG = Signature(exception="RecursionError", repeating=("repro.py:ping", "repro.py:pong"))


@pytest.fixture
def output(tmp_path):
    def run(source, *launcher):
        (tmp_path / "repro.py").write_text(textwrap.dedent(source))
        command = [sys.executable, "-u", *launcher, "repro.py"]
        environment = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONUTF8": "1"}
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.run(command, cwd=tmp_path, env=environment, encoding="utf-8", **streams).stdout

    return run


def named(text):
    """The chain's types and messages, having checked that an excerpt keeps them."""
    failure, short = read_failure(text), excerpt("noise\n" * 50 + text)
    assert describe(read_failure(short))[:80] == describe(failure)[:80]
    assert short.count("\n") < MOST_LINES and len(short.encode()) <= MOST_BYTES
    return [(raised.type, raised.message) for raised in failure.chain]


SCRIPTS = {
    "causes": (
        """
        try:
            try: {}["k"]
            except KeyError: int("x")
        except ValueError as error: raise OSError("outer") from error
        """,
        [
            ("KeyError", "'k'"),
            ("ValueError", "invalid literal for int() with base 10: 'x'"),
            ("OSError", "outer"),
        ],
    ),
    "cause with no frames": (
        "import traceback\ntry: 1/0\nexcept Exception: traceback.print_exc()\n"
        "raise SystemError('b') from RecursionError('a')",
        [("RecursionError", "a"), ("SystemError", "b")],
    ),
    "handled earlier": (
        "import traceback\ntry: 1/0\nexcept Exception: traceback.print_exc()\nraise KeyError(1)",
        [("KeyError", "1")],
    ),
    "only a warning": (
        "import traceback, warnings\ntry: 1/0\nexcept Exception: warnings.warn(traceback.format_exc())",
        [],
    ),
    "only a stack": (
        "import traceback\nprint('Traceback (most recent call last):', end='')\ntraceback.print_stack()",
        [],
    ),
    "only words": ("print('ValueError: no'); exit(1)", []),
    "ignored at exit": (
        """
        import atexit
        class A:
            def __del__(self): raise OSError("late")
        a = A()
        atexit.register(lambda: 1/0)
        raise ValueError("real")
        """,
        [("ValueError", "real")],
    ),
    "a thread fails later": (
        "import threading\nthreading.Timer(0.2, lambda: 1/0).start()\nraise ValueError('real')",
        [("ValueError", "real")],
    ),
    "syntax": ("x = (1,\n", [("SyntaxError", "'(' was never closed")]),
    "several lines": (
        "raise ValueError('one\\n\\n  two: 2\\nthree')",
        [("ValueError", "one\n\n  two: 2\nthree")],
    ),
    "colours": ("raise ValueError('\\x1b[1mbold\\x1b[0m text')", [("ValueError", "bold text")]),
    "no message": ("assert False", [("AssertionError", "")]),
    "odd name": (
        "def f():\n  class oops(Exception): pass\n  raise oops('x')\nf()",
        [("f.<locals>.oops", "x")],
    ),
    "group": (
        """
        try: 1/0
        except Exception as error: first = error
        raise ExceptionGroup("both", [first, ExceptionGroup("inner", [KeyError(2)])])
        """,
        [
            ("ZeroDivisionError", "division by zero"),
            ("KeyError", "2"),
            ("ExceptionGroup", "inner (1 sub-exception)"),
            ("ExceptionGroup", "both (2 sub-exceptions)"),
        ],
    ),
    "worker's traceback in the message": (
        """
        import traceback
        try: {}["k"]
        except KeyError: text = traceback.format_exc()
        raise KeyError.__base__("Caught KeyError in replica 0.\\nOriginal " + text)
        """,
        [("KeyError", "'k'"), ("LookupError", "Caught KeyError in replica 0.")],
    ),
    "process pool": (
        """
        from concurrent.futures import ProcessPoolExecutor
        def work(): raise ValueError("far")
        if __name__ == "__main__": ProcessPoolExecutor(1).submit(work).result()
        """,
        [("ValueError", "far"), ("ValueError", "far")],
    ),
}


@pytest.mark.parametrize(("source", "chain"), SCRIPTS.values(), ids=SCRIPTS)
def test_only_the_failure_that_ended_the_process_counts(output, source, chain):
    assert named(output(source)) == chain


def each_line(prefix):
    return lambda text: "".join(prefix.format(n=n) + line for n, line in enumerate(text.splitlines(True), 10))


MANGLINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "lost indentation": lambda text: re.sub(r"(?m)^ +", "", text),
    "doubled line ends": lambda text: text.replace("\n", "\n\n"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "no header": lambda text: text.partition("\n")[2],
    "after a progress bar": lambda text: " 10%|#  | 1/10\r 20%|## | 2/10" + text,
    "colours": lambda text: re.sub(r"(line |Error)", "\x1b[1;35m\\1\x1b[0m", text),
    "colours without their escape": lambda text: re.sub(r"(line |Error)", "[1;35m\\1[0m", text),
    "one line": lambda text: " ".join(text.split()),
    "json": lambda text: json.dumps({"error": text}),
    "indented": each_line("    "),
    "quoted": each_line("> "),
    "rank": each_line("[rank3]: "),
    "tee": each_line("[default0]:[rank0]: "),
    "srun": each_line(" 7: "),
    "mpirun": each_line("[1,0]<stderr>:"),
    "ci": each_line("2024-05-01T10:00:{n}.1234567Z "),
    "compose": each_line("trainer-1  | "),
    "pdsh": each_line("node-2: "),
    "logger": each_line("ERROR 05-01 10:00:{n} [core.py:387] "),
}


@pytest.mark.parametrize("mangle", MANGLINGS.values(), ids=MANGLINGS)
def test_a_mangled_traceback_reads_like_a_clean_one(mangle):
    (clean,), (mangled,) = read_chain(PLAIN), read_chain(mangle(PLAIN))
    assert len(clean.frames) == 3
    assert (mangled.type, mangled.frames) == (clean.type, clean.frames)
    assert mangled.message.partition("\n")[0] == clean.message


def test_windows_paths_match_signatures():
    text = PLAIN.replace("/home/user", "C:/Users/Ann Lee").replace("/", "\\")
    assert matches(Signature(frames=("transformers/trainer.py:__init__",)), read_failure(text))


def test_torchrun_leads_to_the_rank_that_failed_first():
    text = TORCHRUN.replace("[rank0]: ImportError", "[rank0]: OSError").replace(": 0 (local", ": 1 (local")
    assert [name.rpartition(".")[2] for name, _ in named(text)] == ["ImportError", "ChildFailedError"]


def test_a_killed_child_is_not_blamed_on_what_it_printed_before():
    text = re.sub("To enable traceback.*", "Signal 11 (SIGSEGV) received by PID 5", TORCHRUN)
    assert len(named(text)) == 1
    assert describe(read_failure(text)) == "SIGSEGV"


def test_a_rank_that_aborts_afterwards_does_not_hide_the_real_error():
    text = TORCHRUN.replace("\nE1225", "\nFatal Python error: Aborted\nE1225")
    assert named(text)[0][0] == "ImportError"


def test_a_failure_is_found_after_a_long_quiet_stretch():
    text = "Exception ignored in: <x>\n" + "step\n" * 30_000 + PLAIN + "\n" * 30_000
    assert named(text) == named(PLAIN)


def test_accelerate_leads_to_the_real_error():
    launcher = (
        'Traceback (most recent call last):\n  File "/x/accelerate/commands/launch.py", line 7, in simple\n'
        "    raise it\nsubprocess.CalledProcessError: Command '['python']' returned non-zero exit status 1.\n"
    )
    assert [name for name, _ in named(PLAIN + launcher)] == ["TypeError", "subprocess.CalledProcessError"]
    assert len(named(PLAIN + launcher.replace("launch.py", "other.py"))) == 1


def test_a_real_crash_has_its_signal_and_its_stack(output):
    text = output("import os\ndef fall(): os.kill(os.getpid(), 11)\nfall()", "-X", "faulthandler")
    assert [frame.function for frame in read_chain(text)[0].frames] == ["<module>", "fall"]
    short = excerpt("noise\n" * 50 + text)
    assert matches(Signature(signal="SIGSEGV", frames=("repro.py:fall",)), read_failure(short))


@pytest.mark.parametrize("width", [43, 50, 61, 100])
def test_rich_at_any_width(output, width):
    setup = f"import rich.console as c, rich.traceback as t\nt.install(console=c.Console(width={width}), "
    text = output(f"{setup}max_frames=12, show_locals=True, width={width})\n{CYCLE}ping(0)")
    (raised,) = read_chain(text)
    assert {frame.function for frame in raised.frames} == {"<module>", "ping", "pong"}
    assert len(raised.frames) == 12
    assert matches(PING_PONG, Failure(chain=(raised,)))


@pytest.mark.parametrize("style", ["auto", "long", "short", "native"])
def test_pytest_in_each_style(output, style):
    source = CYCLE + "def test_it():\n    print('KeyError: 1')\n    ping(0)\n"
    failure = read_failure(output(source, "-m", "pytest", f"--tb={style}"))
    assert matches(PING_PONG, failure)
    assert len(failure.chain) == 1


def test_pytest_chains_and_plain_asserts(output):
    source = "def test_it():\n    try: int('x')\n    except ValueError: assert 1 == 2\n"
    chain = read_chain(output(source, "-m", "pytest"))
    assert [(raised.type, raised.frames[-1].function) for raised in chain] == [
        ("ValueError", "test_it"),
        ("AssertionError", "test_it"),
    ]


NOTEBOOKS = {
    "colab": """\
RecursionError                            Traceback (most recent call last)
<ipython-input-3-0a1b> in <cell line: 1>()
----> 1 ping(0)

2 frames
[/content/repro.py](https://localhost:8080/#) in ping(n)
      1 def ping(n):
----> 2     return pong(n)

/content/repro.py in pong(n)
----> 4     return ping(n)

... last 2 frames repeated, from the frame below ...

/content/repro.py in ping(n)
----> 2     return pong(n)

RecursionError: maximum recursion depth exceeded
""",
    "ipython": """\
RecursionError                            Traceback (most recent call last)
Cell In[1], line 1
----> 1 ping(0)

File ~/repro.py:2, in Game.ping(self, n)
----> 2     return pong(n)

File ~/repro.py:4, in outer.<locals>.pong(n)
----> 4     return ping(n)

    [... skipping similar frames: G.ping at line 2 (1487 times), outer.<locals>.pong at line 4 (1486 times)]

RecursionError: maximum recursion depth exceeded
""",
}


@pytest.mark.parametrize("text", NOTEBOOKS.values(), ids=NOTEBOOKS)
def test_notebooks_fold_cycles_in_their_own_ways(text):
    assert matches(PING_PONG, read_failure(text))


def test_an_excerpt_folds_a_cycle_and_keeps_its_count(output):
    text = output(CYCLE + "ping(0)")
    short = excerpt(text)
    assert short.count("\n") < 10 and "[Previous 2 frames repeated" in short
    assert matches(PING_PONG, read_failure(short))
    assert learn(read_failure(short)) == PING_PONG
    counts = [sum(frame.count for frame in read_chain(each)[0].frames) for each in (text, short)]
    assert counts[0] == counts[1] > 900


def test_an_excerpt_keeps_what_the_signature_asks_for(output):
    steps = "".join(f"def step{n}(): step{n + 1}()\n" for n in range(200))
    text = output(steps + "def step200(): raise ValueError('filler\\n' * 60 + 'the point')\nstep0()")
    signature = Signature(message="the point", frames=("repro.py:step17",))
    assert not matches(signature, read_failure(excerpt(text)))
    assert matches(signature, read_failure(excerpt(text, signature)))


def test_an_excerpt_drops_where_packages_were_installed():
    assert "envs/train" not in excerpt(PLAIN)
    assert 'File ".../site-packages/transformers/trainer.py"' in excerpt(PLAIN)


def test_output_with_no_failure_keeps_its_end():
    assert excerpt("".join(f"step {n}\n" for n in range(999))).split("\n")[::39] == ["step 959", "step 998"]
