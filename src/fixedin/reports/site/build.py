"""Writing the site's files."""

import uuid
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path

import jinja2
import msgspec

from fixedin.api.library import ApiHistories
from fixedin.catalogue.catalogue import Catalogue
from fixedin.ledger.store import Ledger
from fixedin.model.cells import device_name
from fixedin.model.workspace import Bug, Workspace
from fixedin.reports import wording
from fixedin.reports.bug_view import BugView, answer_of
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


@cache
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


def _page(template: str, overview: Overview, root: str = "", **values: object) -> str:
    return _templates().get_template(template).render(root=root, page=template, overview=overview, **values)


def _map_of(view: BugView) -> CellMap:
    return CellMap(view.bug.id, view.grid, view.findings.entries, answer_of)


def bug_html(view: BugView, overview: Overview) -> str:
    values = {"map": _map_of(view), "waiting": still_to_run(view.findings), "scripts": _scripts(view.bug)}
    return _page("bug.html", overview, "../", view=view, **values)


def site_files(overview: Overview, histories: ApiHistories) -> Iterator[tuple[str, str]]:
    """The name and the text of each file."""
    for asset in files(PACKAGE).joinpath("assets").iterdir():
        yield f"assets/{asset.name}", asset.read_text(encoding="utf-8")
    smokes = [(smoke, CellMap(smoke.name, smoke.grid, smoke.entries, look_of)) for smoke in overview.smokes]
    for cells in [*map(_map_of, overview.bugs), *(cells for _, cells in smokes)]:
        for name, details in cells.details(overview.ledger):
            yield _data_file(name, details)
    for view in overview.bugs:
        yield f"bugs/{view.bug.id}.html", bug_html(view, overview)
    rows = working_rows(overview.smokes)
    yield "compatibility.html", _page("compatibility.html", overview, maps=smokes, rows=rows)
    yield _data_file("search", search_data(overview, histories))
    for history in histories:
        yield _data_file(f"api-{history.package}", history.name_list())
    for name in ("changes.html", "changes.xml", "compare.html", "index.html"):
        yield name, _page(name, overview)


def build_site(workspace: Workspace, ledger: Ledger, folder: Path) -> Path:
    """Returns the front page. Files in `folder` that are not the site's are left alone."""
    if blocking := next((each for each in (folder, *folder.parents) if each.is_file()), None):
        raise InputError("this is a file.", "Give --site a folder.", file=blocking)
    if folder.resolve().is_relative_to((workspace.root / "repros").resolve()):
        raise InputError("a site here would become part of a bug.", "Try --site site.", file=folder)
    written = []
    for name, text in site_files(Overview(ledger), Catalogue([catalogue_root(), workspace.root]).histories):
        notice = f"<!-- {NOTICE} -->" if name.endswith((".html", ".xml")) else f"/* {NOTICE} */"
        write_if_changed(folder / name, f"{notice}\n{text}")
        written.append(folder / name)
    for path in left_over((path for pattern in GENERATED for path in folder.glob(pattern)), written):
        path.unlink()
    return folder / "index.html"
