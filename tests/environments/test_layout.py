import pytest

from fixedin.environments import layout
from fixedin.environments.package_store import Stored
from fixedin.util import fs


def stored(root, files, bytecode=()):
    for path in (
        *(root / "files/site" / name for name in files),
        *(root / "pyc" / name for name in bytecode),
    ):
        fs.write_atomically(path, b"")
    return Stored(root / "files", root / "pyc", ("", ""))


@pytest.mark.parametrize(("other", "is_link"), [("other.py", True), ("torch/include/other.h", False)])
def test_torchs_headers_are_linked_whole_and_nothing_is_written_through_the_link(tmp_path, other, is_link):
    torch = stored(tmp_path / "torch", ["torch/include/a.h"], ["torch/include/__pycache__/generate.pyc"])
    before, folder = fs.checksum(tmp_path / "torch"), tmp_path / "environment"
    folder.mkdir()

    files = layout.packages([torch, stored(tmp_path / "other", [other])], "3.11", "", link_headers=True)
    layout.materialise([*layout.skeleton("3.11", "python"), *files], folder)

    site = folder / "lib/python3.11/site-packages"
    assert (site / "torch/include/a.h").is_file() and (site / other).is_file()
    assert (site / "torch/include").is_symlink() is is_link
    assert fs.checksum(tmp_path / "torch") == before
