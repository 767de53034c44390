"""Which command gets which words, and how the program ends."""

import json
import re
from pathlib import Path

import pytest

from fixedin import __version__
from fixedin.cli import dispatch, main
from fixedin.model.settings import Slurm
from fixedin.runner.slurm import allocation
from fixedin.util.units import parse_duration


def exit_code(*arguments):
    with pytest.raises(SystemExit) as ended:
        main(list(arguments))
    return ended.value.code


@pytest.mark.parametrize(
    ("typed", "command", "given"),
    [
        ("--cache-dir cache plan", "plan", "--cache-dir cache"),
        ("--cache-dir=cache plan --json", "plan", "--json --cache-dir=cache"),
        ("--bug cache --json run", "run", "--bug cache --json"),
        ("--bug plan run --force", "run", "--force --bug plan"),
        ("--cache-dir run cache info", "cache", "info --cache-dir run"),
        ("--json show run", "show", "run --json"),
        ("show run", "show", "run"),
        ("--json bisect s.py --package p -- x plan", "bisect", "s.py --package p --json -- x plan"),
    ],
)
def test_options_may_stand_before_the_command(typed, command, given):
    name, _, arguments = dispatch.CommandGroup().resolve_command(None, typed.split())
    assert (name, " ".join(arguments)) == (command, given)


@pytest.mark.parametrize(
    ("after", "passed"),
    [(["--", "x", "--json"], ("x", "--json")), (["scipy"], None), (["scipy", "--", "x"], None)],
)
def test_only_words_after_the_dashes_reach_the_script(tmp_path, monkeypatch, capsys, after, passed):
    def search(settings, options, repro, *_):
        raise SystemExit(repro.experiment.args)

    monkeypatch.setattr("fixedin.cli.bisect._of_script", search)
    (tmp_path / "s.py").write_text("pass")
    code = exit_code("--json", "bisect", str(tmp_path / "s.py"), "--package", "p", "--with", "numpy", *after)
    assert code == (passed or 2)
    assert ("'scipy' belongs to no option" in capsys.readouterr().err) is (passed is None)


def test_help_and_version_end_with_0(capsys):
    assert exit_code() == 0
    assert set(dispatch.COMMANDS) <= set(capsys.readouterr().out.split())
    assert exit_code("--version") == 0
    assert capsys.readouterr().out == f"fixedin {__version__}\n"


@pytest.mark.parametrize("command", dispatch.COMMANDS)
def test_every_command_has_help(command, capsys):
    assert exit_code(command, "-h") == 0
    assert capsys.readouterr().out.startswith(f"Usage: fixedin {command} ")


@pytest.mark.parametrize(
    ("typed", "said"),
    [("audti", "Did you mean 'audit'?"), ("--frce run", "No such option"), ("run --frce", "No such option")],
)
def test_a_mistyped_word_is_named(typed, said, capsys):
    assert exit_code(*typed.split()) == 2
    assert said in capsys.readouterr().err


def test_a_crash_exits_with_3_and_leaves_its_traceback(tmp_path, monkeypatch, capsys):
    def crash():
        raise KeyError("https://robot:s3cret@localhost/simple")

    monkeypatch.setattr("fixedin.cli.merge.current_workspace", crash)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    assert exit_code("merge", "other", "--json") == 3
    out, err = capsys.readouterr()
    log = Path(re.search(r"report it with (.+)", err)[1]).read_text()
    assert "fixedin crashed: KeyError" in json.loads(out)["faults"][0]
    assert "in crash" in log
    assert "s3cret" not in out + err + log


def test_verbose_logs_child_processes_without_urls(project, index):
    index.publish("lib", "1.0")
    project.add_bug("b", "1/0", reported={"lib": "1.0"}, signature={"exception": "ZeroDivisionError"})
    done = project.run("--verbose", "run", "--json")
    assert json.loads(done.stdout)["cells"][0]["verdict"] == "fail"
    assert re.search(r"fixedin.util.processes: running \S*uv", done.stderr)
    assert "127.0.0.1" not in done.stderr


@pytest.mark.parametrize(("text", "minutes"), [("1h30m", 90), ("2d", 2880), ("2 hours", 120), ("120s", 2)])
def test_a_duration_means_the_same_in_every_option(text, minutes):
    assert parse_duration(text) == minutes * 60
    assert allocation.stated(Slurm(time=text)) == {"time": str(minutes)}
