"""Writing the site's files."""

import uuid
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import jinja2
import msgspec

from fixedin.api.library import Library
from fixedin.catalogue.catalogue import Catalogue
from fixedin.ledger.entries import Entry
from fixedin.ledger.store import Ledger
from fixedin.model.cells import device_name
from fixedin.model.workspace import Bug, Workspace
from fixedin.reports import wording
from fixedin.reports.compatibility import look_of, working_rows
from fixedin.reports.generated import NOTICE, left_over, write_if_changed
from fixedin.reports.gpu_cells import still_to_run
from fixedin.reports.overview import Overview
from fixedin.reports.site.maps import CellMap
from fixedin.reports.site.search import search_data
from fixedin.util.errors import InputError
from fixedin.util.text import count, is_web_url, link_label, one_line, printable, split_code
from fixedin.workspace.load import catalogue_root

PACKAGE = "fixedin.reports.site"
GENERATED = ("*.html", "*.xml", "bugs/*.html", "assets/*", "data/*.js")


def feed_id(name: str) -> str:
    """A feed's reader shows an entry once, so its id must not depend on the build or the site's URL."""
    return uuid.uuid5(uuid.NAMESPACE_URL, f"fixedin:{name}").urn


def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(PACKAGE),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals["wording"] = wording
    for helper in (count, device_name, feed_id, is_web_url, link_label, one_line, split_code):
        environment.globals[helper.__name__] = helper
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def _scripts(bug: Bug) -> dict[str, str]:
    sources = {}
    for experiment in bug.experiments.values():
        name = experiment.script.partition("::")[0]
        sources[name] = printable(experiment.files.get(name, b"").decode("utf-8-sig", "replace"))
    return sources


def _data_file(name: str, value: object) -> tuple[str, str]:
    """A script, not JSON: a page opened from a file may load a script, but may not fetch."""
    return f"data/{name}.js", f"receiveData(...{msgspec.json.encode([name, value]).decode()});\n"


def _verdict(entry: Entry) -> wording.Look:
    return wording.VERDICTS[entry.verdict]


def _files(overview: Overview, library: Library) -> Iterator[tuple[str, str]]:
    templates = _templates()

    def page(template: str, root: str = "", **values: object) -> str:
        return templates.get_template(template).render(root=root, page=template, overview=overview, **values)

    for asset in files(PACKAGE).joinpath("assets").iterdir():
        yield f"assets/{asset.name}", asset.read_text(encoding="utf-8")
    bugs = [
        (view, CellMap(view.bug.id, view.grid, view.findings.entries, _verdict)) for view in overview.bugs
    ]
    smokes = [
        (smoke, CellMap(smoke.name, smoke.grid, smoke.entries, lambda each: look_of(each) or _verdict(each)))
        for smoke in overview.smokes
    ]
    for _, cells in [*bugs, *smokes]:
        yield from (_data_file(*each) for each in cells.details(overview.ledger))
    for view, cells in bugs:
        values = {"map": cells, "waiting": still_to_run(view.findings), "scripts": _scripts(view.bug)}
        yield f"bugs/{view.bug.id}.html", page("bug.html", "../", view=view, **values)
    yield "compatibility.html", page("compatibility.html", maps=smokes, rows=working_rows(overview.smokes))
    yield "changes.html", page("changes.html")
    yield "changes.xml", page("changes.xml")
    yield _data_file("search", search_data(overview, library))
    yield from (_data_file(f"api-{history.package}", history.name_list()) for history in library)
    yield "index.html", page("index.html")


def build_site(workspace: Workspace, ledger: Ledger, folder: Path) -> Path:
    """Returns the front page. Files in `folder` that are not the site's are left alone."""
    if blocking := next((each for each in (folder, *folder.parents) if each.is_file()), None):
        raise InputError("this is a file.", "Give --site a folder.", file=blocking)
    if folder.resolve().is_relative_to((workspace.root / "repros").resolve()):
        raise InputError("a site here would become part of a bug.", "Try --site site.", file=folder)
    written = []
    for name, text in _files(Overview(ledger), Catalogue([catalogue_root(), workspace.root]).histories):
        notice = f"<!-- {NOTICE} -->" if name.endswith((".html", ".xml")) else f"/* {NOTICE} */"
        write_if_changed(folder / name, f"{notice}\n{text}")
        written.append(folder / name)
    for path in left_over((path for pattern in GENERATED for path in folder.glob(pattern)), written):
        path.unlink()
    return folder / "index.html"
