"""Writing the site's files."""

from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import jinja2

from fixedin.ledger.store import Ledger
from fixedin.model.cells import Verdict, device_name
from fixedin.model.workspace import Workspace
from fixedin.reports import compatibility
from fixedin.reports.findings import BugReport, simulated_mark
from fixedin.reports.formatting import MARKS, SOURCES
from fixedin.reports.generated import NOTICE, left_over, write_if_changed
from fixedin.reports.gpu_cells import still_to_run
from fixedin.reports.site.maps import bug_map, detail_files, smoke_map
from fixedin.reports.timeline import newest_first, timeline
from fixedin.util.errors import InputError
from fixedin.util.text import count, is_web_url, link_label, printable, split_code

PACKAGE = "fixedin.reports.site"
GENERATED = ("*.html", "bugs/*.html", "assets/*", "data/*.js")


def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(PACKAGE),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals |= {"MARKS": MARKS, "SOURCES": SOURCES}
    for helper in (count, device_name, is_web_url, link_label, simulated_mark, split_code):
        environment.globals[helper.__name__] = helper
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def _search_words(findings: BugReport) -> str:
    """What a visitor may paste: the versions that were run, and the errors that they gave."""
    pins = [findings.bug.reported.pins, *(entry.cell.pins for entry in findings.entries)]
    found = {f"{name} {version}" for each in pins for name, version in each.items()}
    found |= {entry.reason for entry in findings.entries if entry.verdict is Verdict.FAIL}
    found |= {each.signature.exception or "" for each in findings.bug.experiments.values()}
    return " ".join(sorted(found))


def _scripts(findings: BugReport) -> dict[str, str]:
    sources = {}
    for experiment in findings.bug.experiments.values():
        name = experiment.script.partition("::")[0]
        sources[name] = printable(experiment.files.get(name, b"").decode("utf-8-sig", "replace"))
    return sources


def _files(workspace: Workspace, ledger: Ledger) -> Iterator[tuple[str, str]]:
    bugs = [BugReport.of(bug, ledger) for _, bug in sorted(workspace.bugs.items())]
    smokes = compatibility.smoke_results(ledger)
    templates = _templates()

    def page(template: str, root: str = "", **values: object) -> str:
        return templates.get_template(template).render(root=root, page=template, **values)

    for asset in files(PACKAGE).joinpath("assets").iterdir():
        yield f"assets/{asset.name}", asset.read_text(encoding="utf-8")
    cells = [(each.bug.id, each.entries) for each in bugs] + [(each.name, each.entries) for each in smokes]
    for name, entries in cells:
        for number, script in enumerate(detail_files(entries, ledger)):
            yield f"data/{name}.{number}.js", script
    every_change = []
    for findings in bugs:
        changes = timeline(findings, ledger.all_records(findings.bug.id))
        every_change += changes
        values = {"map": bug_map(findings), "waiting": still_to_run(findings), "scripts": _scripts(findings)}
        yield (
            f"bugs/{findings.bug.id}.html",
            page("bug.html", "../", findings=findings, changes=changes, **values),
        )
    maps = [(smoke, smoke_map(smoke)) for smoke in smokes]
    yield "compatibility.html", page("compatibility.html", maps=maps, rows=compatibility.overview(smokes))
    yield "changes.html", page("changes.html", changes=newest_first(every_change))
    yield "index.html", page("index.html", bugs=bugs, search_words=_search_words)


def build_site(workspace: Workspace, ledger: Ledger, folder: Path) -> Path:
    """Returns the front page. Files in `folder` that are not the site's are left alone."""
    if blocking := next((each for each in (folder, *folder.parents) if each.is_file()), None):
        raise InputError("this is a file.", "Give --site a folder.", file=blocking)
    if folder.resolve().is_relative_to((workspace.root / "repros").resolve()):
        raise InputError("a site here would become part of a bug.", "Try --site site.", file=folder)
    written = []
    for name, text in _files(workspace, ledger):
        notice = f"<!-- {NOTICE} -->" if name.endswith(".html") else f"/* {NOTICE} */"
        write_if_changed(folder / name, f"{notice}\n{text}")
        written.append(folder / name)
    for path in left_over((path for pattern in GENERATED for path in folder.glob(pattern)), written):
        path.unlink()
    return folder / "index.html"
