import subprocess
import sys

import pytest

from fixedin.api.lookup import keywords_passed
from fixedin.api.messages import find_messages, messages_of
from fixedin.catalogue.catalogue import open_catalogue

WRITERS = '''
import logging, textwrap, warnings
logger = logging.getLogger()
def plain(x):
    raise ValueError("Dataset scripts are no longer supported")
def formatted(x):
    raise TypeError(f"Expected a tensor of rank {x}, " "but the batch is empty")
def percent(x):
    raise KeyError("No adapter is named %s in this model" % x)
def method_format(x):
    raise OSError("The shard {} lies outside {{the}} index".format(x))
def through_a_variable(x):
    text = "Cannot resume from step " + str(x) + " without an optimizer"
    if x:
        text += ", as here"
    raise RuntimeError(text)
def wrapped(x):
    raise ValueError(textwrap.dedent("""
        The tokenizer has no padding token.
        Set `pad_token` first."""))
def long(x):
    raise ValueError("A very long complaint LONG")
def asserted(x):
    assert not x, f"Heads must divide the width {x}"
def warned(x):
    warnings.warn("The old sampler will go in the next release", FutureWarning)
def logged(x):
    logger.warning("Falling back to %d workers for this loader", x)
'''.replace("LONG", "about this and that, " * 20)


def test_what_python_really_prints_leads_to_the_function_that_wrote_it(shell):
    shell.publish("gadget", {"1.0": "", "2.0": WRITERS})
    shell.run("api", "--build", "gadget")
    functions = [line[4:].partition("(")[0] for line in WRITERS.splitlines() if line.startswith("def ")]
    script = f"""{WRITERS}
import sys
for name in {functions}:
    try:
        globals()[name](3)
    except Exception as error:
        print(type(error).__name__ + ":", error, file=sys.stderr)
    print("---", file=sys.stderr)
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    histories = shell.histories()
    for function, text in zip(functions, printed.split("---\n")[:-1], strict=True):
        (match,) = find_messages(histories, text)
        assert ([place.function for place in match.places], list(match.releases)) == ([function], [1]), text
    (warning,) = messages_of(histories.of_package("gadget"), "gadget", "warned")
    assert (warning.kind, warning.exception) == ("warn", "FutureWarning")


def test_a_message_keeps_its_releases_when_it_moves_and_not_when_it_is_reworded(shell):
    check = "def load(x):\n    raise ValueError(f'The `{x}` archive has no manifest, so %s')"
    shell.publish(
        "gadget",
        {
            "1.0": {"a.py": check % "it cannot be opened"},
            "2.0": {"b.py": check % "it cannot be opened"},
            "3.0": {"b.py": check % "we skip it"},
            "4.0": {"b.py": "def f(x) ?? pass"},
        },
    )
    shell.run("api", "--build", "gadget")

    def found(text):
        return [(list(each.releases), each.complete) for each in find_messages(shell.histories(), text)]

    assert found("[rank0]: ValueError: The zip archive has no manifest, so it cannot be opened") == [
        ([0, 1], True)
    ]
    assert found("The `zip` archive has no manifest, so it can...") == [([0, 1], False)]
    assert found("The zip archive has no manifest, so nothing was read") == []
    assert found("The zip archive has") == found("") == found("\ud800 " * 10**5) == []
    (match,) = find_messages(shell.histories(), "The zip archive has no manifest, so we skip it")
    assert (list(match.releases), list(match.unknown)) == ([2], [3])
    assert len(messages_of(match.history, "gadget.b", "load")) == 2


def test_a_bare_assert_is_found_by_its_line(shell):
    shell.publish("gadget", {"1.0": "def f(self):\n    assert (self.lin_edge\n        is not None)"})
    shell.run("api", "--build", "gadget")
    (match,) = find_messages(shell.histories(), "    assert self.lin_edge is not None")
    assert match.places[0].exception == "AssertionError"


def test_the_keywords_that_an_override_must_take(shell):
    trainer = "class Trainer:\n    def step(self):\n        self.loss(%s)\n\n    def loss(self, **kw): pass"
    shell.publish("gadget", {"1.0": trainer % "a=1", "2.0": trainer % "a=1, b=2"})
    shell.run("api", "--build", "gadget")
    passed = keywords_passed(shell.histories().of_package("gadget"), "gadget", "Trainer.loss")
    assert {keyword: list(releases) for keyword, releases in passed.items()} == {"a": [0, 1], "b": [1]}


@pytest.mark.parametrize(
    ("text", "package", "first"),
    [
        ("RuntimeError: Dataset scripts are no longer supported, but found squad.py", "datasets", "4.0.0"),
        ("ValueError: Invalid pattern: '**' can only be an entire path component", "fsspec", "2023.12.0"),
    ],
)
def test_the_shipped_histories_date_a_message(text, package, first):
    match = find_messages(open_catalogue().histories, text)[0]
    assert (match.history.package, match.history.releases[match.releases.first]) == (package, first)
