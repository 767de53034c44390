"""What the tests of the site share: Chromium, a made-up site, and the site of a frozen catalogue."""

import re
import shutil

import pytest
from ledger.samples import BUG, T4, Sample, add, cell
from reports.workspaces import CLASH, add_history, at
from support.frozen import SITE_ARCHIVE, SITE_BUGS, thaw

from fixedin.audit.as_json import audit_json
from fixedin.audit.inputs import AuditSubject
from fixedin.audit.report import AuditOptions, audit
from fixedin.catalogue.catalogue import Catalogue
from fixedin.ledger.store import Ledger
from fixedin.listings.reader import parse_listing
from fixedin.model.cells import Kind
from fixedin.reports.site.build import build_site

MARKUP = "</script><img src=x onerror=\"document.title='ran'\"> & <!--"
PAGES = [
    "index.html",
    "changes.html",
    "compare.html",
    "compatibility.html",
    "bugs/clash.html",
    "bugs/odd one.html",
]
PHONE = (390, 800)
CLASHING = "bugs/clash.html"
FIRST = at("2.0.0", "1.0", bug="clash")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    sample = Sample(tmp_path_factory.mktemp("a café #1"))
    add_history(sample)
    sample.bug("clash", CLASH.replace("The demo overflows", "They clash"), stand_in=True)
    sample.bug("odd one", re.sub("The demo|It wraps|Wrap it", "A <img src=x>", BUG))
    sample.bug("stripes", CLASH)
    ledger = sample.ledger()
    add(ledger, "fail", FIRST, log="RecursionError: too deep\n" * 200, workaround=True)
    add(ledger, "fail", at("2.1.0", "1.5", bug="clash", python="3.11"), log="long\n" * 200)
    add(ledger, "fail", at("2.0.0", "1.0", bug="clash", device=T4.model, cuda="cu102"), gpu=T4)
    add(ledger, "pass", at("1.9.0", "1.0", bug="clash"))
    add(ledger, "pass", at("1.9.0", "1.5", bug="clash"))
    add(ledger, "pass", at("1.9.0", "1.5", bug="clash", kind=Kind.STAND_IN))
    add(ledger, "broken", at("2.1.0", "2.1", bug="clash"), helper="0.9")
    add(ledger, "pass", at("2.1.0", "2.1", bug="clash"), recorded="2024-03-01T00:00:00Z")
    add(ledger, "pass", at("2.0.0", "2.0", bug="clash"), yanked=("demo",))
    add(ledger, "fail", cell(bug="odd one"), reason=MARKUP, log=MARKUP, backend=MARKUP)
    for step in range(30):
        add(ledger, "fail" if step % 2 else "pass", at("3.0", f"3.{step}", bug="stripes"))
        add(ledger, "fail" if step % 2 else "pass", at(f"3.{step}", "3.0", bug="stripes"))
    return build_site(ledger.workspace, ledger, sample.root / "site").parent


@pytest.fixture(scope="session")
def catalogue(tmp_path_factory):
    root = thaw(SITE_ARCHIVE, SITE_BUGS, tmp_path_factory.mktemp("frozen").resolve())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("fixedin.workspace.load.catalogue_root", lambda: root)
        found = Catalogue([root])
        assert len(found.bugs) == len(SITE_BUGS)
    return found


@pytest.fixture(scope="session")
def real(catalogue, tmp_path_factory):
    """The address of the frozen catalogue's site."""
    [workspace] = catalogue.workspaces
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("fixedin.workspace.load.catalogue_root", lambda: workspace.root)
        return build_site(workspace, Ledger(workspace), tmp_path_factory.mktemp("site")).parent.as_uri()


def audited(catalogue, text, **options):
    """What `audit --json` says of a requirements file."""
    subject = AuditSubject(listing=parse_listing(text))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("fixedin.audit.changes.ChangeFinder.combined_fix", lambda *_: None)  # it is slow
        return audit_json(audit(catalogue, subject, AuditOptions(**options)))


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not program:
        pytest.skip("chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page()


@pytest.fixture
def visit(tab, site):
    """Opens a page, and afterwards holds it to no errors and no request outside the site."""
    errors, requests, roots = [], [], []
    listeners = {
        "pageerror": lambda error: errors.append(error),
        "console": lambda message: message.type == "error" and errors.append(message.text),
        "request": lambda request: requests.append(request.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def visit(url, root=None, size=(1280, 800), scheme="light"):
        roots.append(root or site.as_uri())
        tab.goto("about:blank")
        tab.set_viewport_size({"width": size[0], "height": size[1]})
        tab.emulate_media(color_scheme=scheme)
        tab.goto(f"{roots[-1]}/{url}")
        return tab

    visit.requests = requests
    yield visit
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert errors == []
    assert [url for url in requests if not url.startswith(tuple(roots))] == []


def address(page):
    """`page.url` hears of a change made by a script only later."""
    return page.evaluate("location.href")


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def square(page, title):
    return page.locator(f".square[title='{title}']")


def in_view(page, selector):
    """Whether the middle of an element is on the screen, with nothing over it."""
    return page.locator(selector).first.evaluate("""(own) => {
        const { x, y, width, height } = own.getBoundingClientRect();
        return own.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }""")


def closed(page):
    page.wait_for_function(
        "() => !/cell=|square=/.test(location.hash) && !document.querySelector('dialog').open"
    )
