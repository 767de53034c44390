import json
from pathlib import Path

import pytest
import yaml
from packaging.utils import canonicalize_name

from fixedin.diagnose.log_parser import read_paste
from fixedin.listings.reader import parse_listing, read_listing
from fixedin.util.errors import InputError

REPORTS = Path(__file__).parents[1] / "data" / "reports"
EXPECTED = yaml.safe_load((REPORTS / "expected.yaml").read_text())
VERSIONS = {"torch": "1.12.0", "my-lib": "0.3"}
PACKAGES = (
    '[[package]]\nname = "torch"\nversion = "1.12.0"\n\n[[package]]\nname = "my_lib"\nversion = "0.3"\n'
)
FORMS = {
    "requirements": "--index-url https://example.com\n"
    "torch[opt] == 1.12.0 \\\n  --hash=sha256:00\nmy_lib==0.3 # x\n",
    "marker": 'torch==1.12.0 ; python_version >= "3"\nmy.lib===0.3\n# torch==9.0\n',
    "pip list": "Package Version Editable project location\n------- -------\n"
    "torch 1.12.0\nmy_lib  0.3  /src/x\n",
    "grep": "torch      1.12.0\nmy-lib     0.3\n",
    "pip json": json.dumps([{"name": name, "version": version} for name, version in VERSIONS.items()]),
    "conda list": "# Name  Version  Build  Channel\npytorch  1.12.0  py3.8_cpu_0  pytorch\n"
    "zlib  1.2.13  h5eee18b_0\nmy_lib  0.3  pypi_0  pypi\n",
    "conda list --export": "pytorch=1.12.0=py3.8_cpu_0\nzlib=1.2.13=h5eee18b_0\nmy_lib=0.3=pypi_0\n",
    "conda export": "channels:\n  - pytorch\ndependencies:\n"
    "  - pytorch=1.12.0\n  - pip:\n    - my_lib==0.3\n",
    "uv.lock": 'version = 1\nrequires-python = ">=3.8"\n\n' + PACKAGES,
    "poetry.lock": PACKAGES + '\n[metadata]\npython-versions = "^3.8"\n',
    "pylock.toml": 'lock-version = "1.0"\n' + PACKAGES.replace("[[package]]", "[[packages]]"),
    "pyproject.toml": '[project]\ndependencies = ["torch==1.12.0", "my_lib==0.3"]\n',
    "Pipfile.lock": json.dumps(
        {"_meta": {}, "default": {n: {"version": f"=={v}"} for n, v in VERSIONS.items()}}
    ),
}
SAVINGS = {
    "clean": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "case": lambda text: text.replace("torch", "Torch").replace("lib", "LIB").encode(),
    "build": lambda text: text.replace("1.12.0", "1.12.0+cu117").encode(),
    "comment": lambda text: f"# was torch==1.0\n{text}".encode(),
    "fence": lambda text: f"```text\n{text}\n```\n".encode(),
    "prompt": lambda text: f"(env) ann@box:~/x$ pip install torch==9.9\n{text}\n(env) ann@box:~/x$ ".encode(),
    "windows prompt": lambda text: f"(base) PS C:\\x> pip list\n{text}\nPS C:\\x>".encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("form", FORMS)
def test_files_as_people_save_them(tmp_path, form, saving):
    (tmp_path / "list").write_bytes(SAVINGS[saving](FORMS[form]))
    listing = read_listing(tmp_path / "list")
    assert (listing.versions, listing.unpinned) == (VERSIONS, {})
    assert listing.builds == ({"torch": "cu117"} if saving == "build" else {})


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_reads_as_labelled(bench, name):
    expected, answer = EXPECTED[name], bench.ask("diagnose", (REPORTS / name).read_bytes())
    assert answer["python"] == expected["python"]
    assert answer["versions"] == {canonicalize_name(n): v for n, v in expected["versions"].items()}
    if expected["exception"]:
        assert answer["exception"]["type"] == expected["exception"]
        assert answer["exception"]["message"].partition(" (/")[0] == expected["message"]
    else:
        assert (answer["exception"], answer["crash"]) == (None, expected["message"])


@pytest.mark.parametrize("name", [name for name, each in EXPECTED.items() if each["versions"]])
def test_each_sample_is_also_a_listing(name):
    listing = read_listing(REPORTS / name)
    assert listing.full_versions == {canonicalize_name(n): v for n, v in EXPECTED[name]["versions"].items()}
    assert listing.python == EXPECTED[name]["python"]


@pytest.mark.parametrize(
    ("text", "versions"),
    [
        ("It works with torch 1.11.0 but fails with torch 1.12.0.", {"torch": "1.12.0"}),
        ("torch 1.11.0 works. I upgraded to PyTorch v1.12.0 and it broke", {"torch": "1.12.0"}),
        ("It doesn't work on torch==1.12.0", {"torch": "1.12.0"}),
        ("Can you try torch 1.12.1? It is fixed in accelerate 0.20.0", {}),
        ("torch>=1.2, mytorch 1.3, loss 0.25, torch 16.0 GB", {}),
        ("I use torch 2.0.\n\nPyTorch version: 2.0.1+cpu", {"torch": "2.0.1+cpu"}),
        ("| torch | 2.1.0 |\n**DeepSpeed version**: 0.9.1", {"torch": "2.1.0", "deepspeed": "0.9.1"}),
        ("Successfully installed my-lib-1.2 torch-2.0.1", {"my-lib": "1.2", "torch": "2.0.1"}),
        ('File "/x/site-packages/e3nn-0.3.3-py3.8.egg/e3nn/o3.py", line 1', {"e3nn": "0.3.3"}),
        (
            "env: ``` - pytorch=1.12.0=py3.8_0 - xz=5.2=h1_0 - pip: - ab==1.0 ```",
            {"torch": "1.12.0", "ab": "1.0"},
        ),
        (
            "torch version ...... 2.0.0 deepspeed info ...... 0.10.3, unknown",
            {"torch": "2.0.0", "deepspeed": "0.10.3"},
        ),
    ],
)
def test_versions_in_pasted_text(text, versions):
    assert read_paste([text]).listing.full_versions == versions


def test_a_version_that_is_no_release_leaves_the_package_unpinned():
    listing = parse_listing("python-debian==0.1.36ubuntu1\naccelerate @ git+https://example.com/a@0123\n")
    assert (listing.versions, listing.unpinned) == ({}, {"python-debian": "", "accelerate": ""})


def test_includes_and_constraints_are_followed(tmp_path):
    (tmp_path / "a.txt").write_text("-r b.txt\n-c pins.txt\nnumpy<2\n")
    (tmp_path / "b.txt").write_text("-r a.txt\ntorch\n")
    (tmp_path / "pins.txt").write_text("torch==1.12.0\ne3nn==0.3.3\n")
    listing = read_listing(tmp_path / "a.txt")
    assert (listing.versions, listing.unpinned) == ({"torch": "1.12.0"}, {"numpy": "<2"})


def test_a_lock_keeps_the_releases_for_other_machines():
    fork = '[[package]]\nname = "torch"\nversion = "{}"\nresolution-markers = ["python_version {} \'3\'"]\n'
    listing = parse_listing(fork.format("1.0", ">") + fork.format("2.0", "<"))
    assert (listing.versions, listing.others) == ({"torch": "1.0"}, {"torch": ("2.0",)})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a==1\ntorch==1.12.O\n", ":2: 'torch==1.12.O' names no release"),
        ("torch==1.0\n\nTorch==2.0\n", ":3: torch is pinned to both"),
        ("-r gone.txt\n", ":1: This includes gone.txt"),
        ('[[package]]\nname = "a\n', ":2: This is not valid TOML"),
        ('[{"name": "a",\n', "not valid JSON"),
        ('[{"name": "**torch**", "version": "1"}]', "is not the name of a package"),
        ("", "names no packages"),
        ((REPORTS / "traceback_plain.txt").read_text(), "names no packages"),
    ],
)
def test_bad_input_names_its_line(text, words):
    with pytest.raises(InputError) as raised:
        parse_listing(text)
    assert words in str(raised.value)


DOCKERFILE = """\
ARG TORCH=2.0.1
FROM python:3.10-slim AS build
ENV DS_VERSION 0.10.0
COPY pins.txt /app/
RUN --mount=type=cache,target=/root/.cache pip install torch==1.0 && \\
    # the one that we use
    python -m pip install -U --index-url https://example.org/torch "torch==${TORCH}" 'numpy<2' \\
      deepspeed==$DS_VERSION -r /app/pins.txt -r gone.txt peft==$PEFT; apt-get install -y ray
RUN ["conda", "install", "-y", "-c", "pytorch", "torchvision=0.15.2"]
"""


def test_a_dockerfile(tmp_path):
    (tmp_path / "pins.txt").write_text("e3nn==0.5.1\n")
    listing = parse_listing(DOCKERFILE, tmp_path / "Dockerfile")
    versions = {"torch": "2.0.1", "deepspeed": "0.10.0", "e3nn": "0.5.1", "torchvision": "0.15.2"}
    assert (listing.python, listing.versions, listing.unpinned) == ("3.10", versions, {"numpy": "<2"})
    assert [line.partition(":5: ")[2] for line in listing.unread] == [
        "gone.txt is not a file here.",
        "'peft==$PEFT' names peft, but cannot be read.",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("torch>=2\ntorch<2.3", {"unpinned": {"torch": "<2.3,>=2"}}),
        ("torch==2.1.2\ntorch<2.3", {"versions": {"torch": "2.1.2"}, "constraints": {"torch": "<2.3"}}),
        ("-e git+ssh://git@example.org/hf/trl.git@v1", {"unpinned": {"trl": ""}}),
        ("https://example.org/hf/peft/archive/main.zip", {"checkouts": {"peft"}}),
        ("https://example.org/deepspeed-0.9.1.tar.gz", {"versions": {"deepspeed": "0.9.1"}}),
        (
            "pip install -q torch==2.1.2 'numpy<2'",
            {"versions": {"torch": "2.1.2"}, "unpinned": {"numpy": "<2"}},
        ),
        ("FROM pytorch/pytorch:2.1.2-cuda12.1-cudnn8-runtime", {"versions": {"torch": "2.1.2"}}),
        (
            "dependencies:\n- python>=3.9\n- pytorch::pytorch>=2.1",
            {"unpinned": {"torch": ">=2.1"}, "python_range": ">=3.9"},
        ),
        (
            '{"dependencies": ["pytorch=2.1.2=py3.9_0", {"pip": ["trl==0.9"]}]}',
            {"versions": {"torch": "2.1.2", "trl": "0.9"}},
        ),
        (
            '{"installed": [{"metadata": {"name": "torch", "version": "2.1.2"}}]}',
            {"versions": {"torch": "2.1.2"}},
        ),
        (
            '[packages]\ntorch = "==2.1.2"\ntrl = "*"',
            {"versions": {"torch": "2.1.2"}, "unpinned": {"trl": ""}},
        ),
        (
            '[tool.poetry.dependencies]\npython = "~3.10"\ntorch = "^2.1"\n'
            'peft = {version = "^0.7.1"}\ntrl = {git = "x"}',
            {"python": "3.10", "unpinned": {"torch": "<3,>=2.1", "peft": "<0.8,>=0.7.1", "trl": ""}},
        ),
        (
            '[project.optional-dependencies]\ncpu = ["torch==2.1.2"]\ngpu = ["torch==2.3.1"]',
            {"versions": {"torch": "2.3.1"}, "others": {"torch": ("2.1.2",)}},
        ),
        (
            'python==3.12.1\ntorch==1.12.0; python_version<"3.12"\ntorch==2.9.0; python_version>="3.12"',
            {"versions": {"torch": "2.9.0"}, "others": {}},
        ),
    ],
)
def test_other_ways_to_ask_for_a_package(text, expected):
    listing = parse_listing(text)
    assert {key: getattr(listing, key) for key in expected} == expected and not listing.unread


@pytest.mark.parametrize("line", ["torch=>2.0", "torch>=2.x", "-e ../torch", "torch 2", "- torch ^2.1"])
def test_a_line_that_names_a_known_package_is_never_dropped(line):
    (complaint,) = parse_listing(f"numpy==1.26.4\n{line}\nsome words of no account\n").unread
    assert complaint.startswith("standard input:2: ") and "names torch" in complaint
