import pytest

from fixedin.util.errors import InputError
from fixedin.util.names import unknown
from fixedin.util.text import decode, read_text
from fixedin.util.units import format_size, parse_size


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_decode(encoding, ending):
    assert decode(f"café €{ending}two{ending}".encode(encoding)) == "café €\ntwo\n"


@pytest.mark.parametrize(
    "text", ["", "é", "| ✓ | ✗ | · |\n" * 99, "\x1b[0m\x1b[31mx\x1b[0m\n" * 50, "╭──╮\n"]
)
def test_valid_utf_8_is_never_taken_for_anything_else(text):
    assert decode(text.encode()) == text


def test_a_stray_byte_leaves_the_plain_letters():
    assert decode(b"torch==1.12.0 # \x81\nnumpy\n").split() == ["torch==1.12.0", "#", "\x81", "numpy"]


def test_an_unreadable_file_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read_text(tmp_path / "gone")
    with pytest.raises(InputError) as caught:
        read_text(tmp_path)
    assert caught.value.problem.startswith(f"{tmp_path}: ")


@pytest.mark.parametrize(
    ("text", "size"),
    [("8GB", 8 * 10**9), (" 1.5 GiB", 3 * 2**29), ("512m", 512 * 10**6), ("4.1gb", 41 * 10**8), ("0", 0)],
)
def test_parse_size(text, size):
    assert parse_size(text) == size


@pytest.mark.parametrize(
    "text", ["", "GB", "-1GB", "1,5GB", "8 gigs", "inf", "9" * 5000], ids=lambda t: t[:9]
)
def test_what_is_no_size(text):
    with pytest.raises(InputError, match="not a size"):
        parse_size(text)


@pytest.mark.parametrize(
    ("size", "text"),
    [(0, "0 B"), (999, "999 B"), (999_999, "1 MB"), (180_400_000, "180 MB"), (2_440_000_000, "2.4 GB")],
)
def test_format_size(size, text):
    assert format_size(size) == text


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("Torch_Adam", "Did you mean 'torch-adam'?"),
        ("e3nn", "Did you mean 'e3nn-fx-save'?"),
        ("zzz", "Choose from: e3nn-fx-save, torch-adam."),
    ],
)
def test_unknown_suggests(name, hint):
    assert unknown("bug", name, iter(["torch-adam", "e3nn-fx-save"])).hint == hint
