"""Past a limit, a reader refuses. It never drops the rest."""

import json

import pytest

from fixedin.listings.notebooks import LARGEST_NOTEBOOK, read_report
from fixedin.listings.reader import DEEPEST_INCLUDE, parse_listing, read_listing
from fixedin.listings.version_evidence import MOST_PACKAGES, VersionEvidence, VersionOrigin
from fixedin.util.errors import InputError

PROJECT = '[project]\nname = "a"\ndependencies = ["torch==2.1.2"]\n'
TOO_MUCH = {
    "dotted key": (lambda: PROJECT + "a." * 40_000 + "b = 1\n", "32 dotted parts"),
    "quoted key": (lambda: PROJECT + '"a" . ' * 40_000 + "b = 1\n", "32 dotted parts"),
    "dotted table": (lambda: PROJECT + "[" + "a." * 40_000 + "b]\n", "32 dotted parts"),
    "inline key": (lambda: PROJECT + "x = {" + "a." * 40_000 + "b = 1}\n", "32 dotted parts"),
    "json values": (lambda: '[{"name": "torch"}' + ",[]" * 500_000 + "]", "400,000 values"),
    "one package": (lambda: "".join(f"torch!=1.{n}\n" for n in range(30_000)), "200 requirements of torch"),
    "packages": (lambda: "".join(f"p{n} 1.0\n" for n in range(MOST_PACKAGES + 1)), "20,000 packages"),
    "lines": (lambda: "? ?\n" * 100_001, "100,000 lines"),
    "command": (lambda: "FROM a\nENV A=xx\n" + "ENV A=$A$A\n" * 40, "100,000 characters"),
}


@pytest.mark.parametrize(("make", "limit"), TOO_MUCH.values(), ids=TOO_MUCH)
def test_too_much_is_refused_by_its_limit(make, limit):
    with pytest.raises(InputError, match=limit):
        parse_listing(make())


def test_dots_in_prose_are_no_long_key():
    text = PROJECT + 'description = """\n' + "A sentence. " * 100 + '\n"""\nurl = "' + "a." * 100 + '="\n'
    assert parse_listing(text).versions == {"torch": "2.1.2"}


@pytest.mark.parametrize("depth", [DEEPEST_INCLUDE, DEEPEST_INCLUDE + 1])
def test_a_chain_of_includes_is_read_to_its_end_or_refused(tmp_path, depth):
    for number in range(depth):
        (tmp_path / f"r{number}.txt").write_text(f"six==1.16.0\n-r r{number + 1}.txt\n")
    (tmp_path / f"r{depth}.txt").write_text("torch==2.1.2\n")
    if depth > DEEPEST_INCLUDE:
        with pytest.raises(InputError, match="limit of 20 files"):
            read_listing(tmp_path / "r0.txt")
    else:
        assert read_listing(tmp_path / "r0.txt").versions["torch"] == "2.1.2"


def test_a_file_that_constrains_can_also_be_required(tmp_path):
    (tmp_path / "pins.txt").write_text("torch==2.1.2\n")
    (tmp_path / "r.txt").write_text("six\n-c pins.txt\n-r pins.txt\n")
    assert read_listing(tmp_path / "r.txt").versions == {"torch": "2.1.2"}


def test_unreadable_lines_past_those_named_are_counted():
    listing = parse_listing("six==1.16.0\n" + "".join(f"torch=>{n}\n" for n in range(250)))
    assert listing.unread[-1] == "50 more lines cannot be read."


def test_a_line_too_long_to_read_is_named():
    listing = parse_listing("six==1.16.0\ntorch" + "!=1.0," * 400 + "<3\n")
    assert "names torch, but cannot be read" in listing.unread[0]


def test_a_log_full_of_other_numbers_still_gives_the_stacks_versions():
    seen = VersionEvidence()
    for name in (*(f"layer{n}" for n in range(MOST_PACKAGES)), "torch"):
        seen.add(name, "2.1.2", VersionOrigin.LIST)
    assert seen.listing().versions["torch"] == "2.1.2"


def test_a_huge_notebook_is_refused(tmp_path):
    path = tmp_path / "big.ipynb"
    path.write_text(json.dumps({"cells": [{"source": "x" * LARGEST_NOTEBOOK}]}))
    with pytest.raises(InputError, match="limit of 32 MB"):
        list(read_report(path))


@pytest.mark.parametrize(
    "line",
    [
        "torch @@ https://me:dummy-password@index.example/torch",
        "torch==https://me:dummy-password@index.example/x",
        "-r https://me:dummy-password@index.example/r.txt",
    ],
)
def test_a_password_in_an_unreadable_line_is_not_repeated(line):
    try:
        said = parse_listing(f"six==1.16.0\n{line}\n").unread[0]
    except InputError as error:
        said = str(error)
    assert "<address>" in said
    assert "dummy-password" not in said
