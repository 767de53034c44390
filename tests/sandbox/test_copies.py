"""What of the user's files a cell is given."""

import pytest

from fixedin.suite.project import snapshot
from fixedin.util.git import git


@pytest.mark.parametrize("in_git", [False, True])
def test_neither_ignored_files_nor_what_a_link_leads_to_outside_is_copied(tmp_path, capsys, in_git):
    root = tmp_path / "project"
    for name in ("project/kept.py", "project/.env", "outside/key"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    (root / ".gitignore").write_text(".env\n")
    links = {"file": "../outside/key", "folder": "../outside", "settings": ".env", "alias.py": "kept.py"}
    for name, target in links.items():
        (root / name).symlink_to(target)
    if in_git:
        git(root, "init", "--quiet")

    assert set(snapshot(root)) == {".gitignore", "kept.py", "alias.py"}
    assert [line.split()[1] for line in capsys.readouterr().err.splitlines()] == [
        "file",
        "folder",
        "settings",
    ]
