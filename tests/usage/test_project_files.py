"""Which files belong to a project, in a checkout and outside one."""

import pytest

from fixedin.util.git import git
from fixedin.util.project_files import project_files

FILES = {
    ".gitignore": "data/\n*.log\n!\n",
    "train.py": "",
    "run.log": "",
    "data/make.py": "",
    "lib/.gitignore": "!keep.log\n/local.py\n",
    "lib/keep.log": "",
    "lib/local.py": "",
    "lib/deep/local.py": "",
    "env/pyvenv.cfg": "",
    "env/lib/torch.py": "",
    "lib/__pycache__/a.pyc": "",
}
KEPT = [".gitignore", "lib/.gitignore", "lib/deep/local.py", "lib/keep.log", "train.py"]


@pytest.fixture
def root(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def names(root, leave_out=()):
    return [path.relative_to(root).as_posix() for path in project_files(root, leave_out)]


def test_gitignore_counts_alike_with_and_without_a_repository(root):
    assert names(root) == KEPT
    git(root, "init", "-q")
    assert names(root) == KEPT


def test_a_tracked_file_counts_though_a_pattern_ignores_it(root):
    git(root, "init", "-q")
    git(root, "add", "--force", "data/make.py")
    assert "data/make.py" in names(root)


def test_a_loop_of_links_and_what_is_to_be_left_out_are_passed_over(root):
    (root / "lib" / "up").symlink_to(root)
    assert names(root, [root / "lib" / "deep"]) == [name for name in KEPT if "deep" not in name]
