"""Read checks/*.py."""

from pathlib import Path

from fixedin.model.workspace import Check
from fixedin.util.names import valid_id
from fixedin.util.text import read_bytes
from fixedin.workspace import values
from fixedin.workspace.document import SourceLocation
from fixedin.workspace.folders import entries, python_source, require_ordinary
from fixedin.workspace.formats import CheckKeys
from fixedin.workspace.pep723 import locate_block
from fixedin.workspace.validation import validate

MAX_CHECK_BYTES = 1_000_000


def read_checks(folder: Path) -> dict[str, Check]:
    """Checks and smoke tests alike, by name."""
    paths = entries(folder) if folder.is_dir() else []
    checks = [_read_check(path) for path in paths if path.suffix == ".py" and not path.name.startswith("_")]
    return {check.name: check for check in checks}


def _read_check(file: Path) -> Check:
    require_ordinary(file)
    source = python_source(read_bytes(file, MAX_CHECK_BYTES))
    block, top = locate_block(source, file)
    place = top / "tool" / "fixedin"
    keys = validate(_our_table(block, top), CheckKeys, place)
    if keys.requirements and keys.smoke is None:
        hint = "Use `packages` to say where the check applies, or add `smoke` to make it a smoke test."
        raise (place / "with").error("A check installs nothing, so it takes no `with`.", hint)
    return Check(
        name=top.read(valid_id, file.stem),
        source=source,
        packages=(place / "packages").read_each(values.package_name, keys.packages),
        gpu=keys.gpu,
        smoke=(place / "smoke").read_optional(values.package_name, keys.smoke),
        requirements=(place / "with").read_each(values.requirement, keys.requirements),
        timeout=keys.timeout,
    )


def _our_table(block: dict[str, object], top: SourceLocation) -> object:
    for key in block.keys() & set(CheckKeys.__struct_encode_fields__):
        raise (top / key).error(f"`{key}` is outside its table.", "Put `# [tool.fixedin]` above it.")
    tools = block.get("tool", {})
    if not isinstance(tools, dict):
        raise (top / "tool").error("`tool` must be a table.", "Write `# [tool.fixedin]`.")
    return tools.get("fixedin", {})
