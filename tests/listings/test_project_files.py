"""The files in which projects declare their dependencies, alone and together."""

import json

import pytest

from fixedin.listings.reader import NoPackages, parse_listing, read_listing
from fixedin.listings.several_files import dependency_files, read_listings
from fixedin.util.errors import InputError

LOCK = '[[package]]\nname = "torch"\nversion = "2.8.0"\n'
DYNAMIC = '[project]\nname = "a"\ndynamic = ["dependencies"]\noptional-dependencies.x = ["six"]\n'


@pytest.fixture
def folder(tmp_path):
    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        return tmp_path

    return write


@pytest.mark.parametrize(
    "text",
    [
        "transformers[Torch, tf_cpu]==4.36.2",
        '[tool.poetry.dependencies]\ntransformers = {version = "4.36.2", extras = ["torch", "tf-cpu"]}',
    ],
)
def test_extras_are_kept(text):
    assert parse_listing(text).extras == {"transformers": ("tf-cpu", "torch")}


@pytest.mark.parametrize("either", ["^1.13||^2.0", "^1.13 || ^2.0", "^2.0 | ^1.13"])
def test_both_sides_of_poetrys_or_are_read_and_the_newer_leads(either):
    listing = parse_listing(f'[tool.poetry.dependencies]\ntorch = "{either}"\n')
    assert (listing.unpinned, listing.others) == ({"torch": "<3,>=2.0"}, {"torch": ("<2,>=1.13",)})


def test_poetrys_or_limits_the_python():
    text = '[tool.poetry.dependencies]\npython = "~2.7 || >=3.9,<3.9.7 || >3.9.7,<3.10"\ntorch = "*"\n'
    assert parse_listing(text).python == "3.9"


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"_meta": {}, "default": {}, "ml": {"tokenizers": {"version": "==0.19.1"}}}),
        '[packages]\nsix = "*"\n[requires]\npython_version = "3.11"\n[ml]\ntokenizers = "==0.19.1"\n',
        '[project]\ndependencies = ["tokenizers==0.21.0"]\n'
        '[tool.uv]\noverride-dependencies = ["tokenizers==0.19.1"]\n',
    ],
    ids=["Pipfile.lock", "Pipfile", "override"],
)
def test_categories_and_overrides_give_the_release_that_is_installed(text):
    assert parse_listing(text).versions == {"tokenizers": "0.19.1"}


def test_a_list_of_uv_sources_makes_a_checkout():
    sources = '[tool.uv.sources]\npeft = [{git = "https://example.com/p", marker = "os_name == \'posix\'"}]'
    assert parse_listing(f'[project]\ndependencies = ["peft"]\n{sources}').checkouts == {"peft"}


@pytest.mark.parametrize(
    "files",
    [
        {"pyproject.toml": DYNAMIC + '[tool.setuptools.dynamic]\ndependencies = {file = ["r.txt"]}'},
        {"pyproject.toml": DYNAMIC + '[tool.hatch.metadata.hooks.requirements_txt]\nfiles = ["r.txt"]'},
        {"pyproject.toml": DYNAMIC, "setup.py": "setup(install_requires=['torch==2.1.2'])"},
        {"pyproject.toml": DYNAMIC, "setup.cfg": "[options]\ninstall_requires = file: r.txt"},
    ],
)
def test_dynamic_dependencies_are_followed(folder, files):
    listing = read_listing(folder({"r.txt": "torch==2.1.2", **files}) / "pyproject.toml")
    assert (listing.versions, listing.unread) == ({"torch": "2.1.2"}, ())


def test_dynamic_dependencies_that_only_a_build_gives_are_named():
    assert "`dependencies` is dynamic" in parse_listing(DYNAMIC).unread[0]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "setup.py",
            "BASE = ['torch>=2']\nsetuptools.setup(install_requires=BASE + ['numpy==1.26.4'],\n"
            "  extras_require={'x': ['six']}, python_requires='==3.10.*')",
        ),
        (
            "setup.cfg",
            "[options]\npython_requires = ==3.10.*\ninstall_requires =\n  torch>=2  # why\n  numpy==1.26.4\n"
            "[options.extras_require]\nx = six",
        ),
    ],
)
def test_setup_files_are_read(folder, name, text):
    listing = read_listing(folder({name: text}) / name)
    assert (listing.python, listing.versions) == ("3.10", {"numpy": "1.26.4"})
    assert listing.unpinned == {"six": "", "torch": ">=2"}


@pytest.mark.parametrize("needs", ["needs = read()", "needs = ['six']\nneeds.append('torch')"])
def test_a_computed_list_is_named_and_not_guessed(folder, needs):
    root = folder({"setup.py": f"{needs}\nsetup(install_requires=needs)", "requirements.txt": "peft==0.3.0"})
    listing = read_listings(dependency_files(root))
    assert (listing.versions, listing.unpinned) == ({"peft": "0.3.0"}, {})
    assert "`install_requires` is computed" in listing.unread[0]


def test_a_lock_gives_the_pins_and_the_project_the_bounds(folder):
    root = folder({"uv.lock": LOCK, "pyproject.toml": '[project]\ndependencies = ["torch[opt]~=2.8.0"]'})
    listing = read_listings([root / "pyproject.toml", root / "uv.lock"])
    assert (listing.versions, listing.constraints) == ({"torch": "2.8.0"}, {"torch": "~=2.8.0"})
    assert (listing.extras, listing.to_install) == ({"torch": ("opt",)}, False)


@pytest.mark.parametrize("other", ["torch==2.8.0", "torch>=2.5"])
def test_files_that_disagree_are_refused_by_name(folder, other):
    root = folder({"a.txt": "torch<2.2", "b.txt": other})
    with pytest.raises(InputError, match=rf"a\.txt asks for torch<2\.2, but .*b\.txt for {other}"):
        read_listings([root / "a.txt", root / "b.txt"])


def test_two_pins_of_one_package_are_alternatives(folder):
    root = folder({"a.txt": "torch==2.1.2", "b.txt": "torch==2.3.1"})
    listing = read_listings([root / "a.txt", root / "b.txt"])
    assert (listing.versions, listing.others) == ({"torch": "2.1.2"}, {"torch": ("2.3.1",)})


@pytest.mark.parametrize(
    ("files", "found"),
    [
        ({"poetry.lock": LOCK, "uv.lock": LOCK, "requirements.txt": "six"}, ["uv.lock", "requirements.txt"]),
        ({"requirements.txt": "six", "requirements-dev.txt": "pytest"}, ["requirements.txt"]),
        ({"pyproject.toml": "[tool.ruff]", "requirements/base.txt": "six"}, ["pyproject.toml", "base.txt"]),
        ({"docs/requirements.txt": "sphinx"}, []),
    ],
)
def test_a_folders_dependency_files_are_found(folder, files, found):
    assert [path.name for path in dependency_files(folder(files))] == found


def test_a_tools_settings_name_no_package(folder):
    with pytest.raises(NoPackages):
        read_listings(dependency_files(folder({"pyproject.toml": "[tool.ruff]\nfix = true\n"})))


def test_a_table_from_which_setup_py_picks_its_dependencies_is_read(folder):
    table = '_deps = ["trl[vllm]==0.18.0", "peft>=0.14"]\ndeps = {name_of(each): each for each in _deps}'
    root = folder({"setup.py": f'{table}\nsetup(install_requires=[deps["trl"]])'})
    listing = read_listings(dependency_files(root))
    assert (listing.versions, listing.unpinned, listing.unread) == ({"trl": "0.18.0"}, {"peft": ">=0.14"}, ())
