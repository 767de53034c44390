import json

import pytest
import yaml
from jsonschema import Draft202012Validator

from fixedin.ledger.formats import encode_lock, encode_record
from fixedin.model.cells import Cell, Verdict
from fixedin.model.lockfile import Lock, Locked
from fixedin.model.records import Record
from fixedin.workspace import formats
from fixedin.workspace.load import catalogue_root
from fixedin.workspace.schemas import schemas

ROOT = catalogue_root()


def complaints(kind, value):
    schema = json.loads((ROOT / "schemas" / f"{kind}.schema.json").read_text(encoding="utf-8"))
    Draft202012Validator.check_schema(schema)
    return [error.message for error in Draft202012Validator(schema).iter_errors(value)]


def test_the_published_schemas_are_current():
    published = {path.name: path.read_text(encoding="utf-8") for path in (ROOT / "schemas").glob("*.json")}
    assert published == schemas(), "Run: python -m fixedin.workspace.schemas schemas"


@pytest.mark.parametrize(
    "path", [ROOT / "matrix.yaml", *sorted(ROOT.glob("repros/*/bug.yaml"))], ids=lambda path: path.parent.name
)
def test_the_catalogue_validates_as_an_editor_reads_it(path):
    assert complaints(path.stem, yaml.safe_load(path.read_bytes())) == []


def test_what_the_loader_forgives_an_editor_does_too(folder):
    file = folder.write_bug("python: 3.10\nreported: {torch: 1.10}\nwith: six\nenv: {A: 1, B: true}\ncells:")
    assert folder.load().bugs["demo"].python == "3.10"
    assert complaints("bug", yaml.safe_load(file.read_bytes())) == []


@pytest.mark.parametrize("text", ["contorl: [-c]", "signature: {mesage: x}", "gpus: -1", "launcher: mpi"])
def test_an_editor_sees_mistakes(folder, text):
    assert complaints("bug", yaml.safe_load(folder.write_bug(text).read_bytes()))


def test_what_the_ledger_writes_validates():
    place = {"python": "3.10", "platform": "linux-x86_64"}
    lock = Lock(**place, requirements=("six==1.0",), packages=(Locked(name="six", version="1.0"),))
    cell = Cell(**place, bug="demo", pins={"six": "1.0"})
    texts = dict.fromkeys(["reason", "script", "environment", "lock", "backend", "recorded"], "x")
    record = json.loads(encode_record(Record(cell=cell, verdict=Verdict.FAIL, **texts)))
    assert complaints("lock", json.loads(encode_lock(lock))) == []
    assert complaints("record", record) == []
    assert complaints("record", record | {"verdict": "perhaps"})


def test_every_key_is_in_the_reference():
    reference = (ROOT / "docs" / "files.md").read_text(encoding="utf-8")
    structs = [value for value in vars(formats).values() if isinstance(value, type)]
    keys = {key for struct in structs for key in getattr(struct, "__struct_encode_fields__", ()) if key}
    assert {"with", "repeating", "torch_index"} <= keys
    assert [key for key in keys if f"`{key}`" not in reference] == []
