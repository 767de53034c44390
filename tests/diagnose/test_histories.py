"""The mechanisms that read histories: messages, subclasses, and the other names of an import."""

import pytest
from support.index import Index

from fixedin.api.building import extend
from fixedin.catalogue.catalogue import Catalogue
from fixedin.diagnose.diagnosis import advice_for, diagnose
from fixedin.environments import index as indexes
from fixedin.util.progress import Progress

FIRST = """
def early(): pass
def late(): pass
def load(path):
    raise ValueError("The path must name a folder of shards, and not a file")
class PreTrainedModel:
    def generate(self): pass
    def tie(self): pass
class Trainer:
    def compute_loss(self, model): pass
    def step(self, model): model()
"""
SECOND = FIRST.replace("def early(): pass", "")
THIRD = """
def load(path):
    raise ValueError("The path must name a folder of shards, and not any file")
    raise RuntimeError("Loading scripts are no longer supported, but found one")
    raise ValueError("A double star can only be a whole component of a path")
class PreTrainedModel:
    def post_init(self):
        self.tied_keys = {}
    def tie(self):
        return self.tied_keys
class Trainer:
    def compute_loss(self, model, item_count=None): pass
    def step(self, model, item_count=None): model(item_count=item_count)
"""


@pytest.fixture(scope="module")
def catalogue(tmp_path_factory):
    root = tmp_path_factory.mktemp("histories")
    (root / "matrix.yaml").write_text("version: 1\n")
    with Index() as index:
        for version, text in {"1.0": FIRST, "2.0": SECOND, "3.0": THIRD}.items():
            files = {"transformers/__init__.py": text}
            index.publish("transformers", version, files, uploaded=f"202{version[0]}-06-01")
        for version, day in {"1.0": "2021-07-01", "2.0": "2023-07-01"}.items():
            files = {"plugin/__init__.py": "from transformers import late\nfrom transformers import early"}
            index.publish("plugin", version, files, uploaded=day)
        for name in ("transformers", "plugin"):
            extend(name, None, root / "api" / f"{name}.zip", indexes.Index(index.url, root), root, Progress())
    return Catalogue([root], root / "cache")


def traceback(*frames):
    lines = ["Traceback (most recent call last):\n"]
    for path, function, code in frames:
        place = path if path.startswith("/") else f"/env/site-packages/{path}/__init__.py"
        lines.append(f'  File "{place}", line 3, in {function}\n    {code}\n')
    return "".join(lines)


STAR = "ValueError: A double star can only be a whole component of a path"
CALLED_BY_PLUGIN = traceback(("plugin", "go", "load(x)"), ("transformers", "load", "raise ValueError("))
NO_LATE = "ImportError: cannot import name 'late' from 'transformers'"
NO_ITEM_COUNT = "() got an unexpected keyword argument 'item_count'"
ANSWERED = [
    ("RuntimeError: Loading scripts are no longer supported, but found one", "message", "<3.0"),
    ("AttributeError: 'OddForCausalLM' object has no attribute 'generate'", "subclass", "<3.0"),
    ("TypeError: MyTrainer.compute_loss" + NO_ITEM_COUNT, "subclass", "<3.0"),
    (
        traceback(("transformers", "step", "model(")) + "TypeError: Net.forward" + NO_ITEM_COUNT,
        "subclass",
        "<3.0",
    ),
    (
        traceback(("transformers", "tie", "return self.tied_keys"))
        + "AttributeError: 'Odd' object has no attribute 'tied_keys'",
        "subclass",
        "<3.0",
    ),
    (NO_LATE, "name", "<3.0"),
    (traceback(("/a.py", "<module>", "from transformers import late, early as e")) + NO_LATE, "name", "<2.0"),
    (traceback(("plugin", "<module>", "from transformers import late")) + NO_LATE, "name", "<2.0"),
]


@pytest.mark.parametrize(("text", "source", "specifier"), ANSWERED, ids=range(len(ANSWERED)))
def test_a_change_in_the_history_is_advice(catalogue, text, source, specifier):
    (advice,) = diagnose(catalogue, [text + "\n"]).advice
    assert (advice.source, advice.install) == (source, ("transformers" + specifier,))


HINTED = [
    STAR,
    "plugin==1.0\n" + CALLED_BY_PLUGIN + STAR,
    "plugin==2.0\n" + CALLED_BY_PLUGIN + STAR,
    "transformers==2.0\nRuntimeError: Loading scripts are no longer supported, but found one",
    "AttributeError: 'MyModel' object has no attribute 'generate'",
]


@pytest.mark.parametrize("text", HINTED, ids=range(len(HINTED)))
def test_a_change_that_may_not_be_the_cause_is_a_hint(catalogue, text):
    diagnosis = diagnose(catalogue, [text + "\n"])
    assert (diagnosis.advice, [hint.package for hint in diagnosis.hints]) == ((), ["transformers"])


@pytest.mark.parametrize(("version", "is_older"), [("1.0", True), ("2.0", False)])
def test_a_hint_says_whether_the_caller_is_older_than_the_check(catalogue, version, is_older):
    (hint,) = diagnose(catalogue, [f"plugin=={version}\n{CALLED_BY_PLUGIN}{STAR}\n"]).hints
    assert ("older than the check" in hint.why) is is_older


SILENT = [
    "ValueError: The path must name a folder of shards, and not any file",  # an old check in new words
    "KeyError: Loading scripts are no longer supported, but found one",
    "AttributeError: 'OddForCausalLM' object has no attribute 'vision_model'",
    "TypeError: MyLoader.compute_loss" + NO_ITEM_COUNT,
    "TypeError: MyTrainer.__init__" + NO_ITEM_COUNT,
    traceback(("/a.py", "main", "t.compute_loss(item_count=1)"))
    + "TypeError: MyTrainer.compute_loss"
    + NO_ITEM_COUNT,
]


@pytest.mark.parametrize("text", SILENT, ids=range(len(SILENT)))
def test_what_no_change_explains_gets_nothing(catalogue, text):
    diagnosis = diagnose(catalogue, [text + "\n"])
    assert diagnosis.advice + diagnosis.hints == ()


def test_a_message_that_later_releases_lack_is_no_reason_to_upgrade(shipped):
    diagnosis = diagnose(
        shipped, ["ImportError: torch.utils.ffi is deprecated. Please use cpp extensions instead.\n"]
    )
    assert diagnosis.advice + diagnosis.hints == ()


@pytest.mark.parametrize(
    "error",
    ["ValueError: need at least one array to concatenate", "TypeError: 'NoneType' object is not callable"],
)
def test_torch_is_not_blamed_for_words_that_it_only_repeats(shipped, error):
    diagnosis = diagnose(shipped, [f"torch==2.14.0\n{error}\n"])
    assert diagnosis.advice + diagnosis.hints == ()


def test_installed_versions_count_and_those_in_the_log_do_not(catalogue):
    log = "transformers==1.0\n" + NO_LATE
    assert diagnose(catalogue, [log + "\n"]).advice == ()
    (advice,) = advice_for(catalogue, log, {"transformers": "3.0", "python": "3.10"})
    assert advice.install == ("transformers<3.0",)
