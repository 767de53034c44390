"""The layers of the catalogue, and the names by which it finds a bug."""

import json

import msgspec
import pytest

from fixedin.catalogue.catalogue import Catalogue, open_catalogue
from fixedin.ledger.index import decode_index
from fixedin.ledger.status import Status
from fixedin.util.errors import InputError
from fixedin.workspace.release_table import Release, ReleaseTable, encode_table, pack

PINS = "core==1.9.0\nshapes==0.3.3"


def write_table(root, *versions):
    root.mkdir(exist_ok=True)
    (root / "matrix.yaml").write_text("version: 1\n")
    package = pack((Release(version, root.name, (0, 99), ()), []) for version in versions)
    (root / "releases.json").write_bytes(encode_table(ReleaseTable({"shapes": package})))
    return root


@pytest.mark.parametrize(
    ("own", "winner"),
    [(["1"], "shipped"), (["1", "2"], "own"), (["1", "2", "3"], "own"), (["0.1"], "own")],
)
def test_a_workspaces_releases_win_unless_they_are_out_of_date(tmp_path, own, winner):
    roots = [write_table(tmp_path / "shipped", "1", "2"), write_table(tmp_path / "own", *own)]
    releases = Catalogue(roots, tmp_path / "cache").releases.releases("shapes")
    assert {each.date for each in releases} == {winner}


def test_asking_for_histories_reads_no_bug(frozen):
    assert frozen.histories.of_package("peft").releases
    assert "layers" not in vars(frozen)


def test_only_the_bugs_of_the_given_packages_are_unpacked(frozen):
    assert frozen.answers({"trl": "0.9.6"}, None).keys() <= {"trl-sft-masks-eos"}
    assert "torch-numpy2" in frozen.answers({"torch": "2.1.2", "numpy": "2.0.0"}, None)
    assert "claims" not in vars(frozen.bug("e3nn-fx-save-recursion"))


def test_an_index_of_another_format_is_refused(tmp_path):
    with pytest.raises(InputError, match="has format 99"):
        decode_index(msgspec.msgpack.encode({"format": 99, "workspace": 1}), tmp_path)


@pytest.mark.parametrize("text", ["os: [linux, mac]\nversion: 3\n", "- one\n- two\n", "{{ template }}"])
def test_another_tools_matrix_file_stops_no_lookup(frozen, tmp_path, monkeypatch, text):
    (tmp_path / "matrix.yaml").write_text(text)
    (tmp_path / "app").mkdir()
    monkeypatch.chdir(tmp_path / "app")
    assert len(open_catalogue().bugs) == len(frozen.bugs)


def test_a_mistake_in_a_workspaces_matrix_file_is_still_an_error(two_ways_out):
    two_ways_out.write("matrix.yaml", "version: 1\nrulez: []\n")
    code, printed = two_ways_out.run("audit", two_ways_out.write("input.txt", PINS))
    assert code == 2 and "rulez" in printed


def test_the_index_goes_to_the_cache_that_was_named(two_ways_out, tmp_path, monkeypatch):
    monkeypatch.setattr("fixedin.ledger.index._has_settled", lambda *_: True)
    two_ways_out.ask("audit", PINS, "--cache-dir", tmp_path / "chosen")
    assert list(tmp_path.glob("chosen/indexes/*")) and not (tmp_path / "cache").exists()


def test_lightning_has_the_bugs_of_pytorch_lightning(frozen):
    versions = {"torch": "2.8.0", "lightning": "2.6.0", "pytorch-lightning": "2.6.6"}
    answer = frozen.answers(versions, None)["lightning-workers-repeat-randomness"]
    assert answer.status is Status.AFFECTED and "pytorch-lightning" not in answer.reason
    [fix] = frozen.fix_finder_for(versions).fixes("lightning-workers-repeat-randomness", versions)
    assert list(fix.versions) == ["lightning"]
    del versions["lightning"]
    assert frozen.answers(versions, None)["lightning-workers-repeat-randomness"].status is Status.CLEAR
    [known] = [each for each in frozen.bugs_for(["lightning"]) if each.bug.id == "lightning-numpy2-inf"]
    assert known.entries and all("lightning" in entry.cell.pins for entry in known.entries)


def test_a_renamed_bug_answers_to_its_old_id(two_ways_out):
    bench = two_ways_out
    bench.write("pyproject.toml", '[tool.fixedin]\nignore = ["shapes-save"]\n')
    assert bench.run("rename", "shapes-save", "second")[0] == 0
    assert bench.run("rename", "second", "third")[0] == 0
    assert bench.ask("audit", PINS)["ignored"] == ["third"]
    assert json.loads(bench.run("show", "shapes-save", "--json")[1])["bug"] == "third"
    assert "third" in bench.run("export", "constraints", "--bug", "second")[1]
    assert bench.run("rename", "third", "shapes-save")[0] == 0
    assert open_catalogue().bug("third").bug.aliases == ("second", "third")


@pytest.mark.parametrize(
    "text",
    [
        "# why\r\ntitle: T\r\nreported: {a: '1'}\r\nsignature: {message: m}\r\n...\r\n",
        "{title: T, reported: {a: '1'}, signature: {message: m}} # why",
        "title: T\naliases:\n  - first\n# why\nreported: {a: '1'}\nsignature: {message: m}",
        "title: T\naliases: first # why\nreported: {a: '1'}\nsignature: {message: m}",
    ],
)
def test_renaming_keeps_the_rest_of_the_file(bench, text):
    bench.write("repros/old/repro.py", "")
    bench.write("repros/old/bug.yaml", text)
    assert bench.run("rename", "old", "new")[0] == 0
    assert open_catalogue().bug("old").bug.aliases == (("first", "old") if "first" in text else ("old",))
    assert "# why" in (bench.root / "repros/new/bug.yaml").read_text()


@pytest.mark.parametrize(
    ("alias", "words"), [("one", "a bug's id"), ("two", "a bug's id"), ("gone", "an alias of one")]
)
def test_an_alias_that_names_something_else_is_refused(bench, alias, words):
    for name in ("one", "two"):
        bench.bug(name, "a", {"1.0": "fail"})
    for name, own in (("one", "gone"), ("two", alias)):
        file = bench.root / f"repros/{name}/bug.yaml"
        file.write_text(f"{file.read_text()}aliases: [{own}]\n")
    code, printed = bench.run("show", "one")
    assert code == 2 and words in printed


def test_a_bug_cannot_take_anothers_alias(bench):
    for name in ("one", "two"):
        bench.bug(name, "a", {"1.0": "fail"})
    bench.run("rename", "one", "three")
    code, printed = bench.run("rename", "two", "one")
    assert code == 2 and "is an alias" in printed and (bench.root / "repros/two").is_dir()
