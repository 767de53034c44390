import json
from xml.etree import ElementTree

import pytest


def test_an_event_is_raised_once_and_waits_until_it_is_sent(story, inbox, tmp_path):
    story.begin().publish("1.2", "bad")
    inbox.hook_status = 500
    env = inbox.webhook | inbox.github
    files = ("--summary", tmp_path / "summary.md", "--junit", tmp_path / "junit.xml")
    done = story.project.run("watch", "--github-issues", "--json", *files, env=env)
    answer = json.loads(done.stdout)
    assert done.returncode == 3
    assert [event["kind"] for event in answer["events"] + answer["pending"]] == ["regressed"] * 2
    assert [issue["title"] for issue in inbox.issues] == ["deep is back in lib 1.2"]

    summary = (tmp_path / "summary.md").read_text()
    assert "````text\nRecursionError: too deep <b>@team</b>" in summary
    suite = ElementTree.parse(tmp_path / "junit.xml").find("testsuite")
    assert [suite.get(name) for name in ("tests", "failures", "errors")] == ["2", "1", "1"]
    assert "<b>@team</b>" in suite.find("testcase/failure").get("message")
    everything = done.stdout + done.stderr + summary + repr(story.files())
    assert "s3cret" not in everything and "t0ken" not in everything

    # A watch with nowhere to send it neither repeats it nor drops it.
    assert story.watch() == []
    assert len(story.last["pending"]) == 1
    inbox.hook_status = 200
    story.publish("1.3", "fine")
    assert story.watch("--github-issues", env=env) == [("fixed", "lib", "1.3")]
    assert story.watch("--deliver", "--github-issues", env=env) == story.last["pending"] == []
    assert [message["text"].split(":")[0] for message in inbox.messages] == ["regressed", "fixed"]
    assert "&lt;!channel&gt;" in inbox.messages[0]["text"]
    (issue,) = inbox.issues
    assert ["is fixed in lib 1.3" in comment["body"] for comment in issue["comments"]] == [True]

    # The commit that said so was lost, so both are sent again; GitHub shows each once.
    for note in (story.project.root / "results/watch").glob("*-done-*"):
        note.unlink()
    story.watch("--deliver", "--github-issues", "--fail-on", "never", env=inbox.github)
    assert (len(inbox.issues), len(issue["comments"]), story.last["pending"]) == (1, 1, [])


@pytest.mark.parametrize(
    ("arguments", "env", "said"),
    [
        (["--time-budget", "soon"], {}, "not a length of time"),
        (["--fail-on", "regresed"], {}, "regressed"),
        (["--package", "nothing"], {}, "nothing"),
        (["--deliver"], {}, "nowhere to send"),
        (["--github-issues"], {}, "GITHUB_TOKEN"),
        (["--junit", "."], {}, "no file can be written"),
        ([], {"FIXEDIN_WEBHOOK_URL": "s3cret"}, "Fix FIXEDIN_WEBHOOK_URL"),
    ],
)
def test_bad_input(project, arguments, env, said):
    done = project.run("watch", *arguments, env=env)
    assert (done.returncode, said in done.stderr, "s3cret" in done.stderr) == (2, True, False)
