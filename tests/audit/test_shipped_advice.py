"""audit and recommend on the shipped catalogue, with files as people have them."""

import json
from pathlib import Path

import pytest
from packaging.version import Version

from fixedin.audit.gate import failures
from fixedin.audit.report import audit
from fixedin.audit.text import audit_lines
from fixedin.catalogue.catalogue import open_catalogue
from fixedin.listings.reader import parse_listing, read_listing
from fixedin.solver.knowledge import Knowledge

LISTINGS = Path(__file__).parents[1] / "data" / "listings"


@pytest.fixture(scope="module")
def knowledge(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("elsewhere"))
        patch.setenv("FIXEDIN_CACHE_DIR", "cache")
        return Knowledge(open_catalogue())


@pytest.fixture
def ask(knowledge):
    """Takes a folder of LISTINGS, or a file's text."""

    def ask(source, **options):
        folder = LISTINGS / source if "=" not in source else None
        listing = read_listing(max(folder.iterdir())) if folder else parse_listing(source)
        result = audit(knowledge, listing, **options)
        answer = json.loads(json.dumps(result.as_json())) | {
            "text": "\n".join(audit_lines(result, "")),
            "fails": failures(result),
        }
        return answer | {"affected": {f["bug"]: f for f in answer["findings"] if f["status"] == "affected"}}

    return ask


def changes(answer):
    return list(filter(None, [answer["escape"], *(f["least_change"] for f in answer["findings"])]))


@pytest.mark.parametrize("name", sorted(folder.name for folder in LISTINGS.iterdir()))
def test_every_change_meets_the_requirements_and_gives_its_reasons(ask, knowledge, name):
    answer = ask(name)
    start = {n: v.partition("+")[0] for n, v in (answer["versions"] | answer["assumed"]).items()}
    for each in changes(answer):
        after = start | each["change"]
        moved = each["change"].keys()
        broken = knowledge.table.conflicts(
            {n: v for n, v in after.items() if n in moved or n not in answer["assumed"]}
        )
        assert [str(unmet) for unmet in broken if {unmet.package, unmet.need.name} & moved] == []
        assert [found for found in each["incompatible"] if found["packages"].keys() & moved] == []
        assert not any(knowledge.table.release(*move).yanked for move in each["change"].items())
        assert each["reasons"].keys() == moved and "the other moves need it" not in each["reasons"].values()
    impacts = [finding["impact"] for finding in answer["affected"].values()]
    assert impacts == sorted(impacts, key=["wrong-result", "crash", "import-error"].index)


@pytest.mark.parametrize("name", ["numpy2", "implied-numpy", "loose", "torchvision-pin"])
def test_an_old_torch_is_told_to_keep_numpy_1(ask, name):
    answer = ask(name)
    finding = answer["affected"]["torch-numpy2"]
    assert (finding["fixed_in"], finding["least_change"]["change"]) == (
        {"torch": "2.3.0"},
        {"numpy": "1.26.4"},
    )
    assert "Least change: numpy<2\n" in answer["text"]
    assert ("what an install takes today" in answer["text"]) == (name != "numpy2")


def test_a_combination_that_is_known_not_to_run(ask):
    answer = ask("known-broken", held={"torch"})
    found = {tuple(each["packages"].items()): each["evidence"] for each in answer["incompatible"]}
    assert found[("torch", "2.1.2"), ("deepspeed", "0.20.3")] == "measured"
    assert "torch 2.1.2 with deepspeed 0.20.3" in answer["fails"]
    assert answer["escape"]["change"]["deepspeed"] == "0.18.2" and not answer["escape"]["incompatible"]
    assert "torch" not in answer["escape"]["change"]


@pytest.mark.parametrize("name", ["team", "conda"])
def test_transformers_moves_up_and_says_why(ask, name):
    answer = ask(name)
    assert (
        answer["affected"]["transformers-accumulation-loss"]["least_change"]["change"]["transformers"]
        == "4.46.3"
    )
    assert "transformers-accumulation-loss" in answer["escape"]["reasons"]["transformers"]
    assert all(Version(v) > Version(answer["versions"][n]) for n, v in answer["escape"]["change"].items())


def test_a_change_keeps_the_files_caps_or_names_them(ask):
    answer = ask("loose")
    assert (answer["escape"]["change"], answer["escape"]["lifts"]) == (
        {"deepspeed": "0.14.5", "numpy": "1.26.4"},
        [],
    )
    assert answer["unpinned"]["deepspeed"] == "<0.16,>=0.14" and answer["escape"]["needs_python"] == ""
    least = answer["affected"]["transformers-accumulation-loss"]["least_change"]
    assert least["lifts"] == ["transformers<4.45,>=4.38"]


def test_torchvision_moves_with_torch(ask):
    least = ask("torchvision-pin")["affected"]["torch-exponentiallr-resume-extra-decay"]["least_change"]
    assert least["change"] == {"torch": "2.8.0", "torchvision": "0.23.0"}
    assert least["reasons"]["torchvision"] == "fixes torchvision-resize-skips-antialias"
    later = ask("torch==2.2.2\ntorchvision==0.17.2\nnumpy==1.26.4")["affected"]
    reasons = later["torch-exponentiallr-resume-extra-decay"]["least_change"]["reasons"]
    assert reasons["torchvision"] == "torchvision 0.17.2 needs torch==2.2.2"


def test_a_compiled_extension_is_named_beside_the_change(ask):
    assert "torch-scatter is built for torch 1.13" in ask("compiled-extensions")["text"].split("Smallest")[1]


@pytest.mark.parametrize("name", ["optional", "groups", "conda-include", "conda-json", "pip-json", "markers"])
def test_torch_is_found_wherever_it_is_written(ask, name):
    answer = ask(name)
    assert (answer["versions"] | answer["assumed"])["torch"] == "1.12.0"
    assert "torch-adam-capturable" in answer["fails"]


def test_the_remaining_forms(ask):
    docker, poetry = ask("dockerfile"), ask("poetry-python")
    assert (docker["versions"]["torch"], docker["versions"]["e3nn"]) == ("1.12.1+cu116", "0.3.3")
    assert docker["python"] == "3.9" and docker["fails"]
    assert (poetry["python"], poetry["escape"]["needs_python"]) == ("3.11", "")
    assert ask("git-url")["unpinned"]["peft"] == "" and "peft" not in ask("git-url")["assumed"]
    assert ask("pipfile-range")["unpinned"] == {"torch": ">=2.0.1"}


def test_an_installed_environment_gets_no_packages_that_it_does_not_show(ask):
    answer = ask("Package Version\n--- ---\ntorch 2.1.2\ntorchvision 0.16.2\n# =")
    assert answer["assumed"] == {} and "torch-numpy2" not in answer["affected"]


def test_a_frozen_torch_takes_its_cuda_libraries_along(ask):
    answer = ask("torch==2.3.1\nnvidia-cublas-cu12==12.1.3.1\ntriton==2.3.1\nsympy==1.12")
    change = answer["affected"]["torch-exponentiallr-resume-extra-decay"]["least_change"]["change"]
    assert change == {
        "torch": "2.8.0",
        "nvidia-cublas-cu12": "12.8.4.1",
        "sympy": "1.13.3",
        "triton": "3.4.0",
    }
    assert answer["escape"]["removes"] == ["nvidia-cublas-cu12"]  # its torch is built for CUDA 13


def test_a_pin_says_what_it_fixes_and_brings(ask):
    upgrade = ask("torch==1.12.0\ntorchvision==0.13.0\nnumpy==1.21.0", pins={"torch": "2.0.0"})["upgrade"]
    assert (
        "torch-adam-capturable" in upgrade["fixed"]
        and "torch-backward-pre-hook-ignored" in upgrade["introduced"]
    )
    assert "torch-exponentiallr-resume-extra-decay" in upgrade["remaining"]
    assert upgrade["change"] == {"torch": "2.0.0", "torchvision": "0.15.1"}


def test_a_fix_that_needs_a_newer_python_says_so(ask):
    assert "torch 2.8.0 needs Python 3.9 or later, not 3.8" in ask("python==3.8.10\ntorch==1.9.0")["text"]


def test_torch_goes_no_further_than_its_fix_when_an_old_deepspeed_must_follow(ask):
    least = ask("torch==2.2.0\ndeepspeed==0.13.1\nnumpy==1.26.4")["affected"][
        "torch-autocast-no-grad-loses-gradients"
    ]
    assert least["least_change"]["change"].keys() == {"torch", "deepspeed"}
    assert least["least_change"]["change"]["torch"] == least["fixed_in"]["torch"]
