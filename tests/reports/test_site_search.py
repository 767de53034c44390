"""The site's search, in Chromium."""

import random
import re
from collections import Counter
from itertools import product
from urllib.parse import quote

import pytest
from listings.test_listings import EXPECTED, FORMS, REPORTS, SAVINGS
from packaging.specifiers import SpecifierSet
from packaging.version import Version
from reports.browser import (
    PHONE,
    address,
    audited,
    in_view,
    texts,
)

from fixedin.diagnose.log_parser import read_paste
from fixedin.listings.reader import parse_listing, read_listing
from fixedin.model.versions import in_order

STATUSES = """(text) => {
    const box = document.getElementById("search");
    box.value = text;
    box.dispatchEvent(new Event("input"));
    return all("[data-bug]:not([hidden])").map(({ dataset }) => [dataset.bug, dataset.status]);
}"""


def search(page, text):
    return dict(page.evaluate(STATUSES, text))


def affected(page, text):
    return [bug for bug, answer in search(page, text).items() if answer == "affected"]


def as_on_site(answer):
    return str(answer).replace("cannot-run", "untested")


def found(page):
    return page.inner_text("#found")


def conflicts(page):
    """The packages of each set that the page calls known not to run."""
    labels = page.locator(".clash b").all_text_contents()
    return {frozenset(each.split()[0] for each in label.split(" with ")) for label in labels}


def fixes(page, bug):
    return texts(page, f"[data-bug={bug}] .fix")


def assert_as_audit(page, catalogue, text):
    report = audited(catalogue, text)
    expected = {each["bug"]: as_on_site(each["status"]) for each in report["findings"] + report["clear"]}
    assert search(page, text) == expected, text
    # Only audit sees that one package alone imports another that nothing installs.
    pairs = {frozenset(each["packages"]) for each in report["incompatible"] if len(each["packages"]) > 1}
    assert conflicts(page) == pairs, text
    assert found(page).startswith("Known not to run") == bool(pairs), text
    return report


SHORT_FILES = [
    "torch==2.1.2\ntransformers==4.36.2\ndatasets==2.14.6",
    "torch==2.1.2\ntorchvision==0.20.1",
    "torch==2.0.0\ntorchvision",
    "torch>=2,<2.3\naccelerate==0.20.0\ntransformers<4.40",
    "torch==2.4.1\ndeepspeed==0.14.0\nnumpy<2",
    "peft==0.17.1\naccelerate",
    "torch==2.16.0\ne3nn==0.5.5",
    "torch==2.4.1\ne3nn==0.5.5",
    "torch==1.11.0\ne3nn==0.3.3",
    "torch==2.1.2\npytorch-lightning==2.0.0",
    "torch==2.8.0\ntransformers==4.45.2\npeft==0.18.0",
]


@pytest.mark.parametrize("text", SHORT_FILES)
def test_a_short_requirements_file_gets_the_answer_of_audit(visit, real, catalogue, text):
    page = visit("index.html", real)
    report = assert_as_audit(page, catalogue, text)
    affected = [each for each in report["findings"] if each["status"] == "affected"]
    assert affected
    for finding in affected:
        named = [" together with ".join(map(" ".join, fix["versions"].items())) for fix in finding["fixes"]]
        assert sorted(fixes(page, finding["bug"])) == sorted(named), finding["bug"]
    for name, version in report["assumed"].items():
        assert f"{name} {version}" in page.inner_text("#doubts") or f"{name} " not in page.inner_text(
            "#doubts"
        )


def test_versions_typed_in_a_line_bring_their_dependencies_too(visit, real):
    page = visit("index.html", real)
    assert "datasets-pyarrow-extension-type" in affected(
        page, "torch 2.1.2, transformers 4.36.2, datasets 2.14.6"
    )
    assert re.search("what an install takes today.*pyarrow 2", page.inner_text("#doubts"))
    search(page, "torch 2.1.2 with torchvision 0.20.1")
    assert found(page).startswith("Known not to run.")
    assert "torchvision 0.20.1 needs torch==2.5.1" in page.inner_text("#advice")


def test_whole_environments_get_the_statuses_of_audit(visit, real, catalogue):
    chance, page, seen = random.Random(20), visit("index.html", real), set()
    names = sorted({name for known in catalogue.bugs for name in known.bug.axes})
    for _ in range(12):
        versions = {}
        for name in names:
            release = Version(chance.choice(catalogue.releases.releases(name)[-60:]).version)
            versions[name] = release.base_version + chance.choice(["", "", "", "", "rc1", ".post1"])
        expected = {bug: as_on_site(each.status) for bug, each in catalogue.answers(versions, None).items()}
        assert search(page, "\r\n".join(f"{name}=={at}" for name, at in versions.items())) == expected, (
            versions
        )
        seen.update(expected.values())
    assert seen == {"affected", "untested", "clear"}


FREEZE = """accelerate==0.25.0
certifi==2023.11.17
datasets==2.16.1
fsspec==2023.10.0
huggingface-hub==0.20.1
numpy==1.26.2
pyarrow==14.0.2
requests==2.31.0
tokenizers==0.15.0
torch==2.1.2+cu121
transformers==4.36.2
"""


def test_a_pasted_freeze_gets_what_to_do_on_a_phones_first_screen(visit, real):
    page = visit(f"index.html#q={quote(FREEZE)}", real, PHONE)
    assert re.match(r"7 bugs affect this environment: 4 wrong results, 1 crash, 2 intended", found(page))
    assert all(in_view(page, each) for each in ("#found", "#advice .command code", "#set summary"))
    assert texts(page, "#advice .command code")[0] == "fixedin audit ."
    assert "set for torch 2.1 (ran together on a CPU)" in page.inner_text(
        "#set summary"
    ) and "torch==2.1.2" in page.inner_text("#set")
    warnings = texts(page, "[data-bug=tokenizers-merges-as-pairs] .warning")
    assert warnings == ["⚠ Move transformers too: transformers 4.36.2 needs tokenizers<0.19,>=0.14."]


def test_one_torch_release_gets_its_answers_and_the_rest_is_folded(visit, real):
    page = visit("index.html#q=torch 2.1.2", real, PHONE)
    assert page.locator("[data-bug]:visible").count() == 4 < page.locator("[data-bug]:not([hidden])").count()
    assert page.evaluate("document.documentElement.scrollHeight") < 2400


def test_words_still_count_beside_a_signature_and_a_narrowed_count_says_so(visit, real):
    page = visit("index.html", real)
    assert affected(page, "Weights only load failed torch 2.6.0") == ["torch-load-weights-only"]
    assert found(page).startswith("Of the bugs with this error, 1 affects torch 2.6.0.")
    assert affected(page, "RuntimeError: Numpy is not available torch 2.1.2 numpy 2.0.0") == ["torch-numpy2"]
    assert found(page).endswith("In all, 5 known bugs affect it.")
    page.get_by_text("Show every bug of these versions").click()
    page.wait_for_function("() => document.getElementById('found').textContent.includes('5 bugs affect')")
    assert len(affected(page, "KeyError: 'mine' torch 2.1.2")) == 4
    assert found(page).startswith("No known bug has this error.")


NUMPY_WARNING = """A module that was compiled using NumPy 1.x cannot be run in
NumPy 2.2.6 as it may crash. To support both 1.x and 2.x
versions of NumPy, modules must be compiled with NumPy 2.0.
Some module may need to rebuild instead e.g. with 'pybind11>=2.12'."""


@pytest.mark.parametrize(
    ("text", "bug"),
    [
        (NUMPY_WARNING, "torch-numpy2"),
        (NUMPY_WARNING.replace("\n", " "), "torch-numpy2"),
        ("compiled using NumPy 1.x", "torch-numpy2"),
        ("Segmentation fault (core dumped)", "torch-weight-norm-backward-crash"),
    ],
)
def test_a_warning_or_a_crash_finds_its_bug_and_its_numbers_are_no_versions(visit, real, text, bug):
    assert search(visit("index.html", real), text) == {bug: None}


def test_numbers_in_an_unknown_error_are_no_versions(visit, real):
    page = visit("index.html", real)
    assert search(page, "ImportError: this needs torch 2.6.0 or later.") == {}
    assert "not taken as your version: torch 2.6.0" in page.inner_text("#doubts")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("python 3.14", "python 3.14. 1 may."),
        ("python 3.14 datasets 4.0.0", "datasets-python314-batch-setitems"),
        ("torch==2.1.2\nlightning==2.0.0", "lightning-validation-erases-gradients"),
        ("tranformers 4.36.2", "Not read: “tranformers”. Did you mean transformers?"),
        ("torch==2.1.2\ntranformers==4.36.2", "Did you mean transformers?"),
        ("torch==2.1.2\n-e git+https://example.com/x/peft.git@0a1b#egg=peft", "peft is a checkout"),
        (
            "torch==2.1.2\n-e git+https://example.com/x/mine.git#egg=mine",
            "Not read: “-e git+https://example.com/x/mine",
        ),
        ("WARNING: Ignoring invalid distribution -orch\ntorch==2.1.2", "Not read: “WARNING: Ignoring"),
        (
            "torch==2.1.2\n-r more.txt\nsix==1.16.0",
            "Not read: “-r more.txt”.\nNot judged, as no known bug names them: six.",
        ),
        ("torch==2.1.2\naccelerate==0.2.O", "Not read: “accelerate==0.2.O”"),
        ('torch==2.1.2; python_version<"3.12"\ntorch==2.8.0', "The markers of torch are not evaluated"),
    ],
)
def test_text_is_read_or_named_as_not_read(visit, real, text, words):
    page = visit(f"index.html#q={quote(text)}", real)
    assert words in page.inner_text("main")


def test_of_two_versions_the_worse_counts_and_both_are_named(visit, real):
    page = visit("index.html", real)
    text = "Works with accelerate 1.14.0, but fails with accelerate 0.19.0"
    assert "accelerate-prepare-recursion" in affected(page, text)
    assert "The text gives accelerate 1.14.0 and accelerate 0.19.0" in page.inner_text("#doubts")


def corpus():
    """The texts on which the Python readers are tested, each with their reading."""
    for form in FORMS.values():
        for name, saved in SAVINGS.items():
            text = saved(form).decode("utf-16" if name == "powershell" else "utf-8-sig")
            yield text, parse_listing(text)
    for name in EXPECTED:
        text = (REPORTS / name).read_text(encoding="utf-8")
        yield text, read_paste([text]).listing
    for file in sorted((REPORTS.parent / "listings").glob("*/*")):
        yield file.read_text(encoding="utf-8"), read_listing(file)
    for text in PROSE:
        yield text, read_paste([text]).listing


PROSE = [
    "It works with torch 1.11.0 but fails with torch 1.12.0.",
    "torch 1.11.0 works. I upgraded to PyTorch v1.12.0 and it broke",
    "I use torch 2.0.\n\nPyTorch version: 2.0.1+cpu",
    "| torch | 2.1.0 |\n**DeepSpeed version**: 0.9.1",
    "Successfully installed my-lib-1.2 torch-2.0.1",
    'File "/x/site-packages/e3nn-0.3.3-py3.8.egg/e3nn/o3.py", line 1',
    "env: ``` - pytorch=1.12.0=py3.8_0 - xz=5.2=h1_0 - pip: - ab==1.0 ```",
    "torch version ...... 2.0.0 deepspeed info ...... 0.10.3, unknown",
]
READ = """(texts) => texts.map((text) => {
    const { stated, unread } = readText(text);
    const specifiers = [...stated].map(([name, own]) => [name, own.map((each) => each.specifier)]);
    return [Object.fromEntries(specifiers), unread];
})"""


def test_the_page_reads_the_corpus_as_python_does_or_names_what_it_did_not(visit, real):
    page = visit("index.html", real)
    known, cases, outcomes = page.evaluate("Object.values(catalogue.names)"), list(corpus()), Counter()
    readings = page.evaluate(READ, [text for text, _ in cases])
    for (text, listing), (stated, unread) in zip(cases, readings, strict=True):
        for name in listing.versions.keys() & known:
            version, specifiers = listing.versions[name], stated.get(name, [])
            if any(SpecifierSet(each).contains(version, prereleases=True) for each in specifiers if each):
                outcomes["same" if len(specifiers) == 1 else "among several"] += 1
            else:
                assert any(name in line.lower() or "-r " in line for line in unread), (
                    name,
                    version,
                    specifiers,
                    text,
                )
                outcomes["named as not read"] += 1
        for name in (listing.unpinned.keys() & known) - stated.keys():
            assert any(name in line.lower() for line in unread), (name, text)
    assert outcomes["same"] > 0.9 * outcomes.total() > 150


def test_the_script_reads_specifiers_as_packaging_does(visit):
    specifiers = [
        "",
        "<2.1",
        "<=2.1",
        ">2.1,!=2.2.*",
        "==2.1",
        "==2.1.*",
        "~=2.1",
        "~=2.1.1",
        ">=2.1.1,<3",
        "!=2.1.2",
    ]
    pairs = list(product(specifiers, ["2.0.9", "2.1.0", "2.1.2", "2.2.1", "2.10", "3.0"]))
    on_page = visit("index.html").evaluate("(pairs) => pairs.map((pair) => allows(...pair))", pairs)
    assert on_page == [version in SpecifierSet(specifier) for specifier, version in pairs]


def test_a_checkout_or_a_series_gets_the_answer_that_holds_for_all_its_releases(visit, real, catalogue):
    page = visit("index.html", real)
    for torch, specifier in [("torch 1.12", "==1.12.*"), ("torch @ file:///build/work", "")]:
        statuses = search(page, f"{torch}\ne3nn==0.4.4\nnumpy==1.26.4")
        answers = catalogue.answers({"torch": specifier, "e3nn": "0.4.4", "numpy": "1.26.4"}, None)
        assert statuses == {bug: as_on_site(answer.status) for bug, answer in answers.items()}, torch


def test_an_everyday_error_is_not_a_bug_whose_frames_it_lacks(visit, real):
    error = "RuntimeError: Expected all tensors to be on the same device, but found cuda:0 and cpu!"
    page = visit("index.html", real)
    assert search(page, f'  File "/home/me/train.py", line 3, in step\n{error}') == {}
    assert search(page, f'  File "/env/e3nn/o3/_wigner.py", line 9, in wigner_D\n{error}') == {
        "e3nn-wigner-d-cuda": None
    }


def test_the_script_orders_versions_as_pep_440_does(visit):
    text = "0.9 1.0.dev1 1.0a1 1.0a2.dev1 1.0a2 1.0b1 1.0rc1 1.0 1.0.post1.dev1 1.0.post1 1.0.1 1.10 1!0.1"
    versions = text.split()
    assert in_order(versions) == versions
    assert visit("index.html").evaluate("(own) => own.toSorted(compareVersions)", versions[::-1]) == versions


def test_a_torch_release_finds_its_own_bugs_and_sets_the_rest_apart(visit, real):
    page = visit("index.html#q=torch%202.1.2", real)
    own = [
        "torch-attention-masked-row-nan",
        "torch-autocast-no-grad-loses-gradients",
        "torch-exponentiallr-resume-extra-decay",
        "torch-half-on-cpu",
    ]
    assert texts(page, "[data-status=affected] .id") == own
    assert page.locator("#results details:has-text('May apply') [data-bug=torch-numpy2]").count() == 1
    assert not page.locator("[data-bug=torch-adam-capturable][data-status=clear]").is_visible()
    for text in [
        "torch 2.1.1",
        "Torch 2.1.0",
        "torch 2.1.2+cu121",
        "PyTorch version (GPU?): 2.1.2 (True)",
        "torch info ........ 2.1.2, unknown",
        "torch-2.1.2-cp311.whl",
    ]:
        assert affected(page, text) == own, text
    assert affected(page, "torch 2.1.2 autocast") == ["torch-autocast-no-grad-loses-gradients"]
    assert found(page).startswith("Of the bugs that mention “autocast”, 1 affects torch 2.1.2.")
    # A bare minor may be any of its patches, and the last bug is claimed only up to 2.1.2.
    assert affected(page, "PyTorch version (GPU?): 2.1 (True)") == own[:-1]
    assert "accelerate-prepare-recursion" in affected(page, "accelerate 0.20.0")
    assert "torch-numpy2" in affected(page, "Package    Version\n------- ---\nnumpy   2.2.6\ntorch   2.1.2")
    assert "torch-numpy2" not in affected(page, "torch==2.1.2\nnumpy==1.26.4  # not numpy==2.0.0")
    shown = affected(page, "torch 1.12.0")
    impacts = texts(page, "[data-status=affected] .chip")
    assert len(shown) == len(impacts) and impacts == sorted(impacts, reverse=True) and "crash" in impacts


@pytest.mark.parametrize(
    ("text", "bug"),
    [
        (
            "ImportError: cannot import name 'log' from 'torch.distributed.elastic.agent.server.api' "
            "(/home/me/.venv/lib/python3.10/site-packages/torch/distributed/elastic/agent/server/api.py)",
            "deepspeed-elastic-log",
        ),
        ("RuntimeError: Numpy is not available", "torch-numpy2"),
        (
            'File "C:\\env\\torch\\nn\\modules\\x.py", line 3, in f\nRuntimeError: Numpy is not available',
            "torch-numpy2",
        ),
        ("cycliclr checkpoint", "torch-cycliclr-save-weakmethod"),
    ],
)
def test_an_error_or_words_find_the_bug(visit, real, text, bug):
    assert search(visit("index.html", real), text) == {bug: None}


def test_search_says_when_two_releases_do_not_work_together(visit):
    page = visit("index.html#q=torch==2.1.0 accelerate==1.2")
    assert texts(page, ".clash") == []
    page.get_by_label("Search").fill("torch==2.1.0 accelerate==1.1")
    assert texts(page, ".clash b") == ["torch 2.1.0 with accelerate 1.1"]
    assert "Found a tracer" in page.inner_text(".clash")


def test_a_search_can_be_shared_and_no_match_is_no_all_clear(visit):
    page = visit("index.html")
    page.get_by_label("Search").fill("demo 2.1 loss")
    page = visit(address(page).rpartition("/")[2])
    assert texts(page, "[data-bug]:visible .id") == ["quiet"]
    page.get_by_label("Search").fill("nothing like it")
    assert page.inner_text("#found").startswith("No bug matches. The catalogue has 5 bugs")
    page.get_by_label("Search").fill("")
    assert len(texts(page, ".package [data-bug]:visible")) == 5


@pytest.mark.parametrize(
    ("typed", "said", "loaded"),
    [
        ("transformers.AdamW", "transformers.AdamW was removed in 4.50.0", ["transformers"]),
        (
            "ImportError: cannot import name 'cached_download' from 'huggingface_hub' (/home/me/hub.py)",
            "removed in 0.26.0. It is in huggingface-hub<0.26.0.",
            ["huggingface-hub"],
        ),
        ("ModuleNotFoundError: No module named 'torch._six'", "removed in 2.0.0", ["torch"]),
        (
            "TypeError: Accelerator.__init__() got an unexpected keyword argument 'dispatch_batches'",
            "accelerate.Accelerator(dispatch_batches) was added in 0.5.0 and removed in 1.0.0",
            None,
        ),
        ("AttributeError: module 'torch' has no attribute 'tensro'", "has no change of this one", ["torch"]),
    ],
)
def test_a_missing_name_is_looked_up_in_the_api_history(visit, real, typed, said, loaded):
    page = visit(f"index.html#q={quote(typed)}", real)
    page.wait_for_selector("#names h2")
    assert said in page.inner_text("#names")
    assert loaded in (None, re.findall(r"data/api-(\S+)\.js", " ".join(visit.requests)))
    page.fill("#search", "torch 2.1.2")
    assert page.inner_text("#names") == ""


@pytest.mark.parametrize("typed", ["torch 2.1.2", "No module named 'mine.models'", "constructor.name"])
def test_other_searches_show_no_name(visit, real, typed):
    page = visit(f"index.html#q={quote(typed)}", real)
    page.wait_for_load_state("networkidle")
    assert page.inner_text("#names") == ""
