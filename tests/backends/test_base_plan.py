import pytest

from fixedin.backends import choice
from fixedin.backends.base_image import from_dockerfile
from fixedin.model.settings import Settings
from fixedin.util.errors import InputError
from fixedin.workspace.load import catalogue_root

SHIPPED = (catalogue_root() / "images/Dockerfile").read_text()


@pytest.fixture
def recipe(tmp_path):
    def recipe(text, encoding="utf-8"):
        (tmp_path / "Dockerfile").write_bytes(text.encode(encoding))
        return from_dockerfile(tmp_path / "Dockerfile")

    return recipe


def test_a_workspace_without_a_dockerfile_gets_the_shipped_one():
    shipped = choice.base_of(Settings(), None)
    assert shipped.source == "debian:12-slim"
    assert {"ca-certificates", "gcc", "libgomp1"} <= set(shipped.packages)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_comments_and_the_way_it_is_saved_change_nothing(recipe, encoding):
    clean = recipe(SHIPPED)
    saved = recipe(f"# Ours, café\n\n{SHIPPED}".replace("\n", " \r\n"), encoding)
    assert (saved.fingerprint, saved.packages) == (clean.fingerprint, clean.packages)


def test_an_added_package_can_be_bootstrapped(recipe):
    edited = recipe(SHIPPED.replace("libgomp1", "libgomp1 \\\n  git"))
    assert "git" in edited.packages
    assert edited.fingerprint != recipe(SHIPPED).fingerprint


@pytest.mark.parametrize(
    "text",
    [
        f"{SHIPPED}ENV A=1\n",
        SHIPPED.replace("12-slim", "13-slim"),
        SHIPPED.replace("libgomp1", "libgomp1 && touch /x"),
        SHIPPED.replace("libgomp1", "libgomp1=12.2.0-14"),
    ],
    ids=["instruction", "parent", "command", "version"],
)
def test_any_other_edit_cannot(recipe, text):
    assert recipe(text).packages == ()


def test_files_count_only_where_they_can_be_copied(recipe, tmp_path):
    copying = f"{SHIPPED}COPY ca.crt /\n"
    plain_before, copying_before = recipe(SHIPPED).fingerprint, recipe(copying).fingerprint
    (tmp_path / "ca.crt").write_text("new")
    assert recipe(SHIPPED).fingerprint == plain_before
    assert recipe(copying).fingerprint != copying_before


def test_a_named_base_has_its_own_fingerprint(tmp_path):
    names = (None, "a:1", "docker://a:1", "a:2")
    bases = [choice.base_of(Settings(base_image=name, cache_dir=tmp_path), None) for name in names]
    assert len({base.fingerprint for base in bases}) == 3


def test_only_a_backend_that_can_see_an_nvcc_counts_on_it(tmp_path, monkeypatch):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/nvcc").touch()
    monkeypatch.setenv("CUDA_HOME", str(tmp_path))
    named = Settings(base_image="cuda-devel:11.7", cache_dir=tmp_path)
    backends = ("venv", "docker", "apptainer")
    assert [choice.may_have_own_nvcc(name, Settings(), None) for name in backends] == [True, False, False]
    monkeypatch.delenv("CUDA_HOME")
    assert [choice.may_have_own_nvcc(name, named, None) for name in backends] == [False, True, True]


def test_an_empty_dockerfile_is_refused(recipe):
    with pytest.raises(InputError, match="Dockerfile: there is no FROM"):
        recipe("# nothing\n")
