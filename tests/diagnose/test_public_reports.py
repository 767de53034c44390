"""Public reports get advice that their threads bear out, or none."""

from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement

from fixedin.catalogue.catalogue import open_catalogue
from fixedin.diagnose.diagnosis import diagnose
from fixedin.listings.notebooks import read_report

REPORTS = Path(__file__).parents[1] / "data" / "public-reports"
EXPECTED = yaml.safe_load((REPORTS / "expected.yaml").read_text())
# The package, a release that works, and one that fails.
ANSWERED = {
    "ctranslate2-cudnn9": ("ctranslate2", "4.4.0", "4.5.0"),
    "datasets-scripts": ("datasets", "3.6.0", "4.0.0"),
    "dgl-tensoradapter": ("torch", "1.10.0", "1.10.2"),
    "diffusers-autoencoder-wan": ("diffusers", "0.33.1", "0.32.2"),
    "fairseq-python311": ("python", "3.9", "3.11"),
    "hub-use-auth-token": ("huggingface-hub", "0.36.0", "1.7.2"),
    "mmcv-guard": ("mmcv-full", "1.6.0", "1.3.9"),
    "numpy2-warning": ("numpy", "1.26.4", "2.2.6"),
    "peft-hybridcache": ("peft", "0.18.0", "0.17.1"),
    "setuptools-pkg-resources": ("setuptools", "65.0.0", "82.0.0"),
    "timm-container-abcs": ("timm", "0.4.12", "0.3.2"),
    "timm-imagenetinfo": ("timm", "1.0.13", "0.6.13"),
    "torch-float8-e8m0fnu": ("torch", "2.7.0", "2.6.0"),
    "torch-sm120": ("torch", "2.8.0", "2.6.0"),
    "transformers-no-generate": ("transformers", "4.51.3", "4.52.0"),
    "transformers-register-str": ("transformers", "5.12.1", "5.13.0"),
    "vllm-argparse-utils": ("vllm", "0.13.0", "0.11.0"),
    "vllm-aimv2": ("transformers", "4.53.3", "4.54.0"),
}


@pytest.fixture(scope="module")
def shipped():
    return open_catalogue()


@pytest.mark.parametrize("report", EXPECTED)
def test_a_report_gets_a_release_that_works_or_nothing(shipped, report):
    advice = diagnose(shipped, read_report(REPORTS / f"{report}.log")).advice
    if report in ANSWERED:
        package, works, fails = ANSWERED[report]
        ranges = [each.specifier for each in map(Requirement, advice[0].install) if each.name == package]
        assert any(works in each for each in ranges)
        assert not any(fails in each for each in ranges)
    elif report == "flash-attn-undefined-symbol":
        assert [(each.package, each.install) for each in advice] == [("flash-attn", ())]
    else:
        assert advice == ()


def test_the_development_reports_keep_their_answers(shipped):
    for report in yaml.safe_load((REPORTS / "development.yaml").read_text(encoding="utf-8"))["reports"]:
        if "resolved_by" in report:
            assert diagnose(shipped, [report["text"] + "\n"]).advice == (), report["source"]
        elif "admits" in report:
            package, version = report["admits"].split("==")
            install = map(Requirement, diagnose(shipped, [report["text"] + "\n"]).advice[0].install)
            ranges = [each.specifier for each in install if each.name == package]
            assert any(each.contains(version, prereleases=True) for each in ranges), report["source"]


BY_KIND = {
    # A module's __getattr__ served it from 9.1 to 9.5.
    "AttributeError: module 'PIL.Image' has no attribute 'ANTIALIAS'": ("pillow<10.0.0",),
    # One release dropped it, and a later one restored it.
    "ImportError: cannot import name 'packaging' from 'pkg_resources'": (
        "setuptools<70.0.0",
        "setuptools>=71.0.0,<82.0.0",
    ),
    "TypeError: mel() takes 0 positional arguments but 5 were given": ("librosa<0.10.0",),
    "librosa==0.10.1\nTypeError: resample() takes 1 positional argument but 3 were given": (
        "librosa>=0.9.0,<0.10.0",
    ),
    "TypeError: resample() takes 1 positional argument but 3 were given": None,
    "TypeError: OddLlamaForCausalLM.forward() got an unexpected keyword argument 'cache_position'": (
        "transformers>=4.28.0,<4.38.0",
    ),
    "TypeError: OddLlamaForCausalLM.forward() got an unexpected keyword argument 'image_sizes'": None,
    "AttributeError: 'OddTokenizer' object has no attribute 'sp_model'": ("transformers<4.34",),
    "AttributeError: 'BertTokenizer' object has no attribute 'sp_model'": None,
}


@pytest.mark.parametrize(("error", "install"), BY_KIND.items(), ids=range(len(BY_KIND)))
def test_a_kind_of_change_gets_all_the_releases_that_work(shipped, error, install):
    advice = diagnose(shipped, [error + "\n"]).advice
    assert [each.install for each in advice] == ([install] if install else [])


def test_a_name_that_the_files_cannot_rule_out_is_not_called_removed(shipped):
    error = "AttributeError: module 'PIL.Image' has no attribute 'ANTIALIAS'\n"
    (advice,) = diagnose(shipped, [error]).advice
    assert "removed" not in advice.why
    assert advice.why.endswith("may fail with 10.0.0")
