"""The site in Chromium. The tests share one browser, a made-up site and the shipped catalogue's."""

import functools
import http.server
import random
import re
import shutil
import threading
from pathlib import Path
from urllib.parse import quote
from xml.etree import ElementTree

import pytest
from ledger.samples import BUG, T4, Sample, add, cell, fixedin
from packaging.version import Version
from reports.workspaces import CLASH, add_history, at

from fixedin.audit.as_json import audit_json
from fixedin.audit.inputs import AuditSubject
from fixedin.audit.report import AuditOptions, audit
from fixedin.catalogue.catalogue import open_catalogue
from fixedin.ledger.status import status
from fixedin.ledger.store import Ledger
from fixedin.listings.version_evidence import Listing
from fixedin.model.cells import Kind
from fixedin.model.versions import in_order
from fixedin.reports.site.build import build_site
from fixedin.solver.knowledge import Knowledge
from fixedin.workspace.load import load_workspace
from fixedin.workspace.release_table import load_table

ROOT = Path(__file__).parents[2]
MARKUP = "</script><img src=x onerror=\"document.title='ran'\"> & <!--"
PAGES = ["index.html", "changes.html", "compatibility.html", "bugs/clash.html", "bugs/odd one.html"]
CLASHING = "bugs/clash.html"
FIRST = at("2.0.0", "1.0", bug="clash")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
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


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    workspace = load_workspace(ROOT)
    return build_site(workspace, Ledger(workspace), tmp_path_factory.mktemp("shipped")).parent.as_uri()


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


# Search

STATUSES = """(text) => {
    const box = document.getElementById("search");
    box.value = text;
    box.dispatchEvent(new Event("input"));
    return all("[data-bug]:not([hidden])").map(({ dataset }) => [dataset.bug, dataset.status]);
}"""


def search(page, text):
    return dict(page.evaluate(STATUSES, text))


def affected(page, text):
    return [bug for bug, answer in search(page, text).items() if answer == "affected"]


def as_on_site(answer):
    return str(answer).replace("cannot-run", "untested")


def test_search_agrees_with_audit_on_generated_versions(visit, shipped):
    knowledge, chance = Knowledge(open_catalogue()), random.Random(20)
    names = sorted({name for known in knowledge.bugs for name in known.bug.axes})
    page, seen = visit("index.html", shipped), set()
    for _ in range(40):
        versions = {}
        for name in chance.sample(names, chance.randint(1, len(names))):
            release = Version(chance.choice(knowledge.table.releases(name)[-60:]).version)
            versions[name] = release.base_version + chance.choice(["", "", "", "", "rc1", ".post1"])
        subject = AuditSubject(listing=Listing(versions=versions))
        # With everything held, audit spends no time on a way out.
        report = audit_json(audit(knowledge.catalogue, subject, AuditOptions(held=names)))
        expected = {each["bug"]: as_on_site(each["status"]) for each in report["findings"] + report["clear"]}
        pins = [f"{name}=={version}" for name, version in versions.items()]
        assert search(page, "\r\n".join([*pins, "six==1.16.0"])) == expected, versions
        typed = search(page, " ".join(pins))
        assert all(typed.get(bug, "untested") == answer for bug, answer in expected.items()), versions
        assert all(bug in expected for bug, answer in typed.items() if answer == "affected"), versions
        seen.update(expected.values())
    assert seen == {"affected", "untested", "clear"}


def test_a_range_gets_the_answer_that_holds_for_all_of_it(visit, shipped):
    page, claims = (
        visit("index.html", shipped),
        {known.bug.id: known.claims for known in open_catalogue().bugs},
    )
    for torch in [">=2.0,<2.1", "~=2.3.0", "==1.12.*", ">2.7.1", "<=1.12.0", "", " @ file:///build/work"]:
        found = search(page, f"torch{torch}\ne3nn==0.4.4\n")
        versions = {"torch": "" if "@" in torch else torch, "e3nn": "0.4.4"}
        assert "torch-adam-capturable" in found
        assert found == {bug: as_on_site(status(claims[bug], versions).status) for bug in found}, torch


def test_an_everyday_error_is_not_a_bug_whose_frames_it_lacks(visit, shipped):
    error = "RuntimeError: Expected all tensors to be on the same device, but found cuda:0 and cpu!"
    page = visit("index.html", shipped)
    assert search(page, f'  File "/home/me/train.py", line 3, in step\n{error}') == {}
    assert search(page, f'  File "/env/e3nn/o3/_wigner.py", line 9, in wigner_D\n{error}') == {
        "e3nn-wigner-d-cuda": None
    }


def test_the_script_orders_versions_as_pep_440_does(visit):
    text = "0.9 1.0.dev1 1.0a1 1.0a2.dev1 1.0a2 1.0b1 1.0rc1 1.0 1.0.post1.dev1 1.0.post1 1.0.1 1.10 1!0.1"
    versions = text.split()
    assert in_order(versions) == versions
    assert visit("index.html").evaluate("(own) => own.toSorted(compareVersions)", versions[::-1]) == versions


def test_a_torch_release_finds_its_own_bugs_and_sets_the_rest_apart(visit, shipped):
    page = visit("index.html#q=torch%202.1.2", shipped)
    own = [
        "torch-attention-masked-row-nan",
        "torch-autocast-no-grad-loses-gradients",
        "torch-exponentiallr-resume-extra-decay",
        "torch-half-on-cpu",
    ]
    assert texts(page, "[data-status=affected] .id") == own
    assert texts(page, "#results section:has-text('Depends on another package') .id")[0] == "torch-numpy2"
    assert not page.locator("[data-bug=torch-adam-capturable][data-status=clear]").is_visible()
    for text in [
        "torch 2.1.1",
        "Torch 2.1.0",
        "torch 2.1.2+cu121",
        "PyTorch version (GPU?): 2.1.2 (True)",
        "torch info ........ 2.1.2, unknown",
        "torch-2.1.2-cp311.whl",
    ]:
        assert affected(page, text) == own, text
    assert affected(page, "torch 2.1.2 unknown") == []
    assert page.inner_text("#found").startswith("Of those that mention “unknown”: No bug is known")
    # A bare minor may be any of its patches, and the last bug is claimed only up to 2.1.2.
    assert affected(page, "PyTorch version (GPU?): 2.1 (True)") == own[:-1]
    assert "accelerate-prepare-recursion" in affected(page, "accelerate 0.20.0")
    assert "torch-numpy2" in affected(page, "Package    Version\n------- ---\nnumpy   2.2.6\ntorch   2.1.2")
    assert "torch-numpy2" not in affected(page, "torch==2.1.2\nnumpy==1.26.4  # not numpy==2.0.0")
    found = affected(page, "torch 1.12.0")
    impacts = texts(page, "[data-status=affected] .chip")
    assert len(found) == len(impacts) and impacts == sorted(impacts, reverse=True) and "crash" in impacts


@pytest.mark.parametrize(
    ("text", "bug"),
    [
        (
            "ImportError: cannot import name 'log' from 'torch.distributed.elastic.agent.server.api' "
            "(/home/me/.venv/lib/python3.10/site-packages/torch/distributed/elastic/agent/server/api.py)",
            "deepspeed-elastic-log",
        ),
        ("RuntimeError: Numpy is not available", "torch-numpy2"),
        (
            'File "C:\\env\\torch\\nn\\modules\\x.py", line 3, in f\nRuntimeError: Numpy is not available',
            "torch-numpy2",
        ),
        ("cycliclr checkpoint", "torch-cycliclr-save-weakmethod"),
    ],
)
def test_an_error_or_words_find_the_bug(visit, shipped, text, bug):
    assert search(visit("index.html", shipped), text) == {bug: None}


def test_search_says_when_two_releases_do_not_work_together(visit):
    page = visit("index.html#q=torch==2.1.1 accelerate==1.2")
    assert texts(page, ".clash") == []
    page.get_by_label("Search").fill("torch==2.1.1 accelerate==1.1")
    assert texts(page, ".clash b") == ["accelerate 1.1 fails with torch 2.1.1."]
    page.click(".clash a")
    assert "accelerate 1.0 to 1.1 with torch 2.1.0" in page.inner_text("dialog[open] h2")


def test_each_torch_has_a_set_to_copy_with_the_bugs_that_remain(visit, shipped):
    page = visit("compatibility.html", shipped)
    page.get_by_role("link", name="2.1", exact=True).click()
    own = "[id='torch-2.1']"
    assert in_view(page, f"{own} code")
    assert re.match(r"pip install torch==2\.1\.2 .*numpy==1\.", page.text_content(f"{own} code"))
    assert "silently decays the rate" in page.text_content(f"{own} details")
    deepspeed = page.text_content("#deepspeed")
    assert "0.14.0none known; it imports with" in deepspeed and "lack of a GPU" in deepspeed
    assert "imports" not in page.inner_text("#e3nn .heat")


def test_a_search_can_be_shared_and_no_match_is_no_all_clear(visit):
    page = visit("index.html")
    page.get_by_label("Search").fill("demo 2.1 loss")
    page = visit(address(page).rpartition("/")[2])
    assert texts(page, "[data-bug]:visible .id") == ["quiet"]
    page.get_by_label("Search").fill("nothing like it")
    assert page.inner_text("#found").startswith("No bug matches. The catalogue has 5 bugs")
    page.get_by_label("Search").fill("")
    assert len(texts(page, ".package [data-bug]:visible")) == 5


# Maps


def test_a_map_says_everything_in_words(visit):
    assert texts(visit(CLASHING), ".heat tbody tr") == [
        "demo 2.0 to 2.1 ✓ not affected 2 cells ⊘ cannot run inferred",
        "demo 1.0 to 1.5 ✗ affected 3 cells ✓ not affected 3 cells",
    ]


def test_every_shipped_map_fits_a_phone_and_a_bugs_edges_fit_the_first_screen(visit, shipped):
    fits = "() => all('.map .scroll').every((own) => own.scrollWidth <= own.clientWidth)"
    for bug in [
        "transformers-checkpointing-cycle",
        "transformers-keep-torch-compile",
        "deepspeed-elastic-log",
    ]:
        page = visit(f"bugs/{bug}.html", shipped)
        assert in_view(page, ".heat tbody tr:last-child td:last-child .square"), bug
        assert page.locator(".square").count() < 50
        page.set_viewport_size({"width": 390, "height": 800})
        assert page.evaluate(fits), bug
    page = visit("compatibility.html", shipped, (390, 800))
    assert page.evaluate(fits)
    newest = load_table(ROOT).releases("torch")[-1].version
    assert all(each.endswith(newest) for each in texts(page, ".heat thead th:first-of-type"))


def test_a_filter_hides_cells_and_never_calls_them_untested(visit):
    page = visit(CLASHING)
    page.select_option("[name=python]", "3.11")
    expected = [
        "- hidden 0 of 2 cells",
        "⊘ cannot run inferred",
        "✗ affected 1 of 3 cells",
        "- hidden 0 of 3 cells",
    ]
    assert texts(page, ".square") == expected
    page.reload()
    assert texts(page, ".square") == expected
    square(page, "demo 1.0 to 1.5 with torch 2.0.0 to 2.1.0").click()
    assert texts(page, "dialog .cells a") == ["torch 2.1.0, demo 1.5"]


def test_rows_and_columns_swap(visit):
    page = visit(f"{CLASHING}#rows=torch&python=nonsense")
    assert texts(page, ".heat tbody th") == ["torch 2.0.0 to 2.1.0", "torch 1.9.0"]
    assert texts(page, ".corner div") == ["demo", "torch"]


def test_a_shared_cell_opens_with_its_square_in_view(visit):
    page = visit(f"{CLASHING}#cell={FIRST.id}", size=(390, 400))
    panel = page.locator("dialog[open]").inner_text()
    for words in ["made up: fail", "too deep", "helper==1.0", f"fixedin replay {FIRST.id}", "pip install"]:
        assert words in panel
    page.keyboard.press("Escape")
    closed(page)
    assert in_view(page, ".square.bad:focus")
    assert "No such cell" in visit(f"{CLASHING}#cell=gone").locator("dialog[open]").inner_text()


def test_a_shared_filter_scrolls_to_its_map(visit):
    assert in_view(visit("compatibility.html#accelerate-step.rows=torch", size=(390, 400)), ".square")


def test_a_panel_opens_at_its_top(visit):
    page = visit(f"{CLASHING}#cell={FIRST.id}")
    page.locator("dialog[open]").evaluate("(own) => own.scrollTo(0, 1000)")
    page.keyboard.press("Escape")
    closed(page)
    page.get_by_text("Every cell").click()
    page.get_by_text(at("2.1.0", "1.5", bug="clash", python="3.11").id).click()
    assert page.locator("dialog[open]:has-text('demo 1.5')").evaluate("(own) => own.scrollTop") == 0


def test_back_closes_the_panel_and_closed_panels_leave_no_step(visit):
    page = visit("index.html")
    page.get_by_text("They clash").click()
    for leave in [page.go_back, lambda: page.keyboard.press("Escape"), page.get_by_text("Close").click]:
        page.click(".square.bad")
        page.locator("dialog .cells a").first.click()
        page.locator("dialog .lock").wait_for()
        leave()
        closed(page)
    page.go_back()
    assert address(page).endswith("index.html")


def test_links_within_a_page_keep_the_view(visit):
    page = visit(f"{CLASHING}#python=3.11")
    page.focus(".skip")
    page.keyboard.press("Enter")
    assert page.evaluate("[location.hash, document.activeElement.id]") == ["#python=3.11", "main"]
    page.locator("main p a[href^='#cell=']").click()
    page.locator("dialog[open]").wait_for()
    assert "python=3.11" in address(page)
    page = visit("index.html#q=loss")
    page.focus(".skip")
    page.keyboard.press("Enter")
    assert address(page).endswith("#q=loss")


def test_keys_keep_to_their_row_and_keep_the_square_in_view(visit):
    page = visit("bugs/stripes.html", size=(390, 400))
    page.focus(".square[tabindex='0']")
    place = "() => all('td:has(:focus)').flatMap((own) => [own.parentElement.rowIndex, own.cellIndex])"
    moves = {"ArrowLeft": [1, 1], "End": [1, 30], "ArrowRight": [1, 30], "Control+End": [30, 30]}
    for key, expected in (moves | {"Home": [30, 1], "ArrowDown": [30, 1], "ArrowUp": [29, 1]}).items():
        page.keyboard.press(key)
        assert page.evaluate(place) == expected and in_view(page, ":focus"), key
    page.keyboard.press("Control+End")
    for key in ["ArrowUp", "ArrowLeft"] * 20:
        page.keyboard.press(key)
    assert page.evaluate(place) == [10, 10] and in_view(page, ":focus")
    page.keyboard.press("Enter")
    page.locator("dialog[open]").wait_for()
    page.keyboard.press("Escape")
    closed(page)
    assert page.evaluate(place) == [10, 10]
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.tagName") == "SELECT"


def test_log_text_stays_text(visit):
    page = visit(f"bugs/odd one.html#cell={cell(bug='odd one').id}")
    assert page.inner_text(".log") == page.inner_text(".reason") == MARKUP
    assert page.inner_text("h1") == "A <img src=x> overflows"
    assert page.locator("img").count() == visit(f"index.html#q={quote(MARKUP)}").locator("img").count() == 0


# The other pages


def test_a_failing_smoke_test_is_called_that_and_says_why(visit):
    page = visit("compatibility.html")
    failing = square(page, "accelerate 1.0 to 1.1 with torch 2.1.0")
    assert failing.get_attribute("aria-label").startswith("fails (2 cells)")
    failing.click()
    page.locator("dialog .cells a").first.click()
    assert "Found a tracer" in page.inner_text("dialog:has(.lock) .reason")


def test_the_shipped_pages_warn_of_what_a_release_brings(visit, shipped):
    page = visit("changes.html#package=torch", shipped)
    assert all(title.startswith("torch ") for title in texts(page, ".release:visible h2"))
    assert texts(page, "[id='torch-2.16.0'] li:has(.bad) a") == [
        "deepspeed 0.14.4 to 0.18.5",
        "e3nn 0.5.0 to 0.5.9",
    ]
    assert "2.16" not in page.text_content("[id='e3nn-0.5.0']")
    answer = visit("bugs/e3nn-fx-save-recursion.html", shipped).inner_text(".answer")
    assert "or torch 1.12.0" in answer and "torch 1.12.0 with e3nn 0.3.3 to 0.3.4 fails the smoke" in answer
    warnings = texts(visit("bugs/accelerate-prepare-recursion.html", shipped), ".answer .warning")
    assert "silently loses mixed precision" in warnings[0] and "needs torch>=2.0.0" in warnings[1]


def test_the_feed_has_an_entry_for_each_release_on_the_page(visit, site):
    atom = {"": "http://www.w3.org/2005/Atom"}
    feed = ElementTree.parse(site / "changes.xml").getroot()
    entries = feed.findall("entry", atom)
    for element in (feed, *entries):
        assert all(element.findtext(name, namespaces=atom) for name in ("id", "title", "updated"))
    assert len({entry.findtext("id", namespaces=atom) for entry in entries}) == len(entries) > 4
    anchors = visit("changes.html").locator(".release").evaluate_all("(own) => own.map(({ id }) => id)")
    assert [entry.find("link", atom).get("href") for entry in entries] == [
        f"changes.html#{a}" for a in anchors
    ]


def test_the_main_answers_need_no_javascript(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        answers = {
            "index.html": "Fixed in demo 2.1",
            CLASHING: "✗ affected",
            "compatibility.html": "1.2 to 1.3 on CPU",
            "changes.html": "accelerate 1.0 to 1.1",
        }
        for url, words in answers.items():
            page.goto(f"{site.as_uri()}/{url}")
            assert words in page.inner_text("main"), url


COLOURS = """() => all('.chip, .square, .soft, .warning, .fix, a, h1').map((each) => {
    let under = each;
    while (getComputedStyle(under).backgroundColor === 'rgba(0, 0, 0, 0)') under = under.parentElement;
    return [getComputedStyle(each).color, getComputedStyle(under).backgroundColor];
})"""


@functools.cache
def luminance(colour):
    """As WCAG 2 defines it."""
    channels = [int(each) / 255 for each in re.findall(r"\d+", colour)]
    linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels]
    return sum(weight * each for weight, each in zip([0.2126, 0.7152, 0.0722], linear, strict=True))


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_fits_a_phone_and_has_enough_contrast(visit, scheme):
    for url in [*PAGES, "bugs/demo.html", "index.html#q=demo 1.0"]:
        page = visit(url, size=(340, 700), scheme=scheme)
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, url
        background = page.evaluate("getComputedStyle(document.body).backgroundColor")
        assert (luminance(background) < 0.5) == (scheme == "dark")
        for pair in page.evaluate(COLOURS):
            darker, lighter = sorted(map(luminance, pair))
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5, (url, pair)


def test_it_works_below_a_path_on_a_server(visit, site):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=site.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            page = visit(
                "index.html#q=clash demo 1.0 torch 2.0.0", f"http://127.0.0.1:{server.server_port}/site"
            )
            page.click("[data-status=affected] .title")
            page.click(".square.bad")
            page.click(f"dialog a[href='#cell={FIRST.id}']")
            assert page.inner_text(".log").startswith("RecursionError: too deep")
        finally:
            server.shutdown()


def test_building_again_removes_only_what_it_made(sample):
    add(sample.ledger(), "fail")
    sample.write("site/bugs/mine.html", "mine")
    assert fixedin("report", "--site", "site") == 0
    assert (sample.root / "site/data/demo.0.js").is_file()
    shutil.rmtree(sample.root / "repros/demo")
    assert fixedin("report", "--site", "site") == 0
    left = {path.name for path in (sample.root / "site").glob("[bd]*/*")}
    assert {name for name in left if not name.startswith("api-")} == {"mine.html", "search.js"}


@pytest.mark.parametrize("folder", ["matrix.yaml", "matrix.yaml/site", "repros/demo/site"])
def test_a_wrong_folder_is_bad_input(sample, folder):
    assert fixedin("report", "--site", folder) == 2


@pytest.mark.parametrize(
    ("typed", "said", "loaded"),
    [
        ("transformers.AdamW", "transformers.AdamW was removed in 4.50.0", ["transformers"]),
        (
            "ImportError: cannot import name 'cached_download' from 'huggingface_hub' (/home/me/hub.py)",
            "removed in 0.26.0. It is in huggingface-hub<0.26.0.",
            ["huggingface-hub"],
        ),
        ("ModuleNotFoundError: No module named 'torch._six'", "removed in 2.0.0", ["torch"]),
        (
            "TypeError: Accelerator.__init__() got an unexpected keyword argument 'dispatch_batches'",
            "accelerate.Accelerator(dispatch_batches) was added in 0.5.0 and removed in 1.0.0",
            None,
        ),
        ("AttributeError: module 'torch' has no attribute 'tensro'", "has no change of this one", ["torch"]),
    ],
)
def test_a_missing_name_is_looked_up_in_the_api_history(visit, shipped, typed, said, loaded):
    page = visit(f"index.html#q={quote(typed)}", shipped)
    page.wait_for_selector("#names h2")
    assert said in page.inner_text("#names")
    assert loaded in (None, re.findall(r"data/api-(\S+)\.js", " ".join(visit.requests)))
    page.fill("#search", "torch 2.1.2")
    assert page.inner_text("#names") == ""


@pytest.mark.parametrize("typed", ["torch 2.1.2", "No module named 'mine.models'", "constructor.name"])
def test_other_searches_show_no_name(visit, shipped, typed):
    page = visit(f"index.html#q={quote(typed)}", shipped)
    page.wait_for_load_state("networkidle")
    assert page.inner_text("#names") == ""
