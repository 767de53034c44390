import re

import pytest
from ledger.samples import BUG, Sample, fixedin
from support.evaluation import Bench

from fixedin.judging import signatures
from fixedin.judging.signatures import describe, learn, matches
from fixedin.model.failure import Failure, Frame, Raised, Signature
from fixedin.util.errors import InputError

LIBRARY = "/env/site-packages/lib/core.py"
CHAIN = Failure(
    chain=(
        Raised("lib.errors.BadShape", "got 3, wanted 4", (Frame(LIBRARY, "check", 7),)),
        Raised("RuntimeError", "could not load", (Frame("train.py", "main", 1),)),
    )
)


@pytest.mark.parametrize(
    ("keys", "holds"),
    [
        ({}, True),
        ({"exception": "BadShape"}, True),
        ({"exception": "errors.BadShape"}, True),
        ({"exception": "Shape"}, False),
        ({"exception": "other.BadShape"}, False),
        ({"exception": "BadShape", "message": r"got \d"}, True),
        ({"exception": "RuntimeError", "message": r"got \d"}, False),
        ({"match": "^RuntimeError: could"}, True),
        ({"match": "timeout"}, False),
        ({"frames": ("lib/core.py:check", "train.py:main")}, True),
        ({"frames": ("ib/core.py:check",)}, False),
        ({"frames": ("core.py:main",)}, False),
        ({"frames": ("core.py:main | core.py:check",)}, True),
        ({"repeating": ("core.py:check",)}, False),
        ({"signal": "SIGSEGV"}, False),
        ({"timeout": True}, False),
    ],
)
def test_every_key_must_hold(keys, holds):
    assert matches(Signature(**keys), CHAIN) is holds


def test_crashes_and_hangs():
    crash, hang = Failure(signal="SIGSEGV"), Failure(timed_out=True)
    assert (describe(crash), describe(hang)) == ("SIGSEGV", "timeout")
    assert matches(Signature(match="SIGSEGV"), crash) and matches(Signature(match="timeout"), hang)
    assert matches(learn(crash), crash) and not matches(learn(crash), Failure(signal="SIGABRT"))
    assert matches(learn(hang), hang) and not matches(learn(hang), crash)


def test_nesting_above_a_runaway_is_not_repeating():
    frames = (Frame(LIBRARY, "apply", 1, 5), Frame("train.py", "init", 2, 990))
    failure = Failure(chain=(Raised("RecursionError", "", frames),))
    assert matches(Signature(repeating=("train.py:init",)), failure)
    assert not matches(Signature(repeating=("core.py:apply",)), failure)


@pytest.mark.parametrize(
    ("seen", "again", "other"),
    [
        ("got 3 of 4.5e-3 (max)", "got -12 of 7 (max)", "got none of 7 (max)"),
        ("<A at 0x7f01> is shut", "<A at 0x55aB> is shut", "<B at 0x7f01> is shut"),
        ("no '/tmp/a1/x.pt' here", r"no 'C:\Temp\b 2\x.pt' here", "no '/tmp/a1/x.pt' there"),
        ("run 3f2a9c1be0 failed", "run aa0b7781cd failed", "run 3f2a9c1be0 ended"),
        ("expected float32", "expected float32", "expected float16"),
        ("cannot import name 'log'", "cannot import name 'log'", "cannot import name '_get_socket'"),
    ],
)
def test_a_learned_signature_tolerates_only_what_changes_between_runs(seen, again, other):
    seen, again, other = (Failure(chain=(Raised("ValueError", text),)) for text in (seen, again, other))
    assert matches(learn(seen), seen) and matches(learn(seen), again)
    assert not matches(learn(seen), other)


def test_a_search_means_what_it_means_to_re():
    for pattern in ("a{e}", r"a\{2}", "a{2}", "a{1,}b", r"\N{DIGIT ONE}", "[{]s}", r"(?i)^A\w+$", ""):
        for text in ("a{e}", "b", "a{2}", "aab", "1", "{s}"):
            expected = re.search(pattern, text)
            assert signatures.search(pattern, text) == (expected and expected[0]), (pattern, text)


def test_a_signature_that_would_search_for_ever_is_named(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(signatures, "LONGEST_SEARCH", 0.05)
    pattern, message = r"(\w|\w\w| )+\d", "Expected all tensors to be on the same device " * 3
    with pytest.raises(InputError, match=re.escape(pattern)):
        Bench(tmp_path).judge(f"raise ValueError({message!r})", signature=Signature(message=pattern))

    sample = Sample(tmp_path / "workspace")
    sample.bug("demo", BUG.replace("{exception: RecursionError}", f"{{message: '{pattern}'}}"))
    sample.write("log.txt", f"ValueError: {message}")
    monkeypatch.chdir(sample.root)
    assert fixedin("diagnose", "log.txt") == 2
    assert f"'{pattern}' of demo" in capsys.readouterr().err
