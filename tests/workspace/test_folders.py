import os

import pytest

from fixedin.model.cells import Kind
from fixedin.workspace.folders import MAX_FOLDER_BYTES, MAX_FOLDER_ENTRIES

needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs symbolic links and named pipes")


def trigger(folder):
    return folder.load().bugs["demo"].experiments[Kind.TRIGGER]


def test_prose_and_droppings_are_no_part_of_an_experiment(folder):
    before = trigger(folder)
    for name in [
        "README.md",
        "readme.txt",
        ".DS_Store",
        "repro.py~",
        "#repro.py#",
        "__pycache__/a.pyc",
        ".a/b",
    ]:
        folder.write(f"repros/demo/{name}", "x")
    folder.write_bug("title: Other words\nnote: More.\nworkaround: {advice: None known.}")
    assert trigger(folder) == before
    assert list(before.files) == ["repro.py"]


def test_data_is_kept_byte_for_byte(folder):
    folder.write("repros/demo/my data/é.csv", b"\xef\xbb\xbfa\r\n")
    folder.write("repros/demo/readme_parser.py", "")
    files = trigger(folder).files
    assert files["my data/é.csv"] == b"\xef\xbb\xbfa\r\n"
    assert "readme_parser.py" in files


def test_an_id_may_hold_spaces_and_accents_but_not_markup(folder):
    moved = (folder.root / "repros/demo").rename(folder.root / "repros/de\u0301ja\u0300 vu")
    assert list(folder.load().bugs) == ["déjà vu"]
    moved.rename(folder.root / "repros/a`b")
    assert "Rename the folder" in folder.error()


def test_a_folder_without_bug_yaml(folder):
    folder.write("repros/old/__pycache__/repro.pyc", "")
    folder.write("repros/notes.txt", "")
    assert list(folder.load().bugs) == ["demo"]
    folder.write("repros/old/bug.yml", "")
    assert "Rename bug.yml to bug.yaml" in folder.error()


def test_a_folder_with_too_many_bytes(folder):
    os.truncate(folder.write("repros/demo/model.pt", ""), MAX_FOLDER_BYTES + 1)
    assert "model.pt: With this, the bug's folder passes its limit of 20 MB" in folder.error()


def test_a_folder_with_too_many_files(folder):
    for number in range(MAX_FOLDER_ENTRIES):
        folder.write(f"repros/demo/{number}", "")
    assert "1,000 files" in folder.error()


@needs_posix
def test_a_link_inside_the_folder_is_followed(folder):
    (folder.root / "repros/demo/same.py").symlink_to("repro.py")
    files = trigger(folder).files
    assert files["same.py"] == files["repro.py"]


@needs_posix
@pytest.mark.parametrize(
    ("target", "words"),
    [
        ("../../matrix.yaml", "leaves"),
        ("..", "leaves"),
        (".", "loop"),
        ("link", "broken"),
        ("gone", "broken"),
    ],
)
def test_a_bad_link(folder, target, words):
    link = folder.root / "repros/demo/link"
    link.symlink_to(target)
    message = folder.error()
    assert message.startswith(f"{link}: ")
    assert words in message.removeprefix(str(link))


@needs_posix
@pytest.mark.parametrize("name", ["repros/demo/pipe", "checks/pipe.py"])
def test_a_pipe_is_refused_rather_than_waited_on(folder, name):
    (folder.root / "checks").mkdir()
    os.mkfifo(folder.root / name)
    assert "not an ordinary file" in folder.error()
