import functools
import http.server
import re
import shutil
import threading

import pytest
from ledger.samples import BUG, T4, Sample, add, add_smoke, cell, fixedin

from fixedin.model.cells import Kind
from fixedin.reports.site.build import build_site

MARKUP = "</script><img src=x onerror=\"document.title='ran'\"> & <!--"
PAGES = ["index.html", "changes.html", "compatibility.html", "bugs/demo.html", "bugs/odd one.html"]


def at(torch, demo, **fields):
    return cell({"torch": torch, "demo": demo}, **fields)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    sample = Sample(tmp_path_factory.mktemp("a café #1"))
    sample.bug("demo", stand_in=True)
    sample.bug("odd one", re.sub("The demo|It wraps|Wrap it", "A <img src=x>", BUG))
    ledger = sample.ledger()
    add(ledger, "fail", at("1.9.0", "1.0"), log="RecursionError: too deep", workaround=True)
    add(ledger, "fail", at("1.12.0", "1.5", python="3.11"), yanked=("demo",))
    add(ledger, "broken", at("1.12.0", "2.0"), helper="0.9")
    add(ledger, "pass", at("1.12.0", "2.0"), recorded="2024-03-01T00:00:00Z")
    add(ledger, "pass", at("1.12.0", "10.0"), recorded="2024-04-01T00:00:00Z")
    add(ledger, "fail", at("1.9.0", "1.0", device=T4.model, cuda="cu102"), gpu=T4)
    add(ledger, "pass", at("1.9.0", "10.0", kind=Kind.STAND_IN))
    add(ledger, "fail", cell(bug="odd one"), reason=MARKUP, log=MARKUP, backend=MARKUP)
    for minor, verdict in enumerate(["broken", "pass", "other-error"] * 4):
        add_smoke(ledger, verdict, f"2.{minor}.0", f"1.{minor % 3}")
    return build_site(ledger.workspace, ledger, sample.root / "site").parent


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not program:
        pytest.skip("chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser, site):
    """Opens a page, and afterwards holds it to no errors and no request outside the site."""
    page = browser.new_page()
    errors, requests, roots = [], [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("request", lambda request: requests.append(request.url))

    def visit(url, root=None):
        roots.append(root or site.as_uri())
        page.goto("about:blank")
        page.goto(f"{roots[-1]}/{url}")
        return page

    yield visit
    page.close()
    assert errors == []
    assert [url for url in requests if not url.startswith(tuple(roots))] == []


def squares(page):
    rows = page.locator(".heat tr").all()
    return [[" ".join(text.split()) for text in row.locator("th, td").all_inner_texts()] for row in rows]


def test_searching_narrows_the_list_and_can_be_shared(visit):
    page = visit("index.html")
    assert page.locator(".bugs > li:visible").count() == 2
    page.get_by_label("Search").fill("Torch==1.12.0 recursionerror")
    page.wait_for_url(lambda url: "recursionerror" in url)
    page = visit(page.url.rpartition("/")[2])
    assert page.locator(".bugs > li:visible .id").all_inner_texts() == ["demo"]
    page.get_by_label("Search").fill("nothing like it")
    assert page.get_by_role("status").inner_text() == "No bug matches"


def test_the_heat_map_says_everything_in_words(visit):
    assert squares(visit("bugs/demo.html")) == [
        ["demo", "torch 1.9.0", "torch 1.12.0"],
        ["1.0", "✗ fail CPU, cpu build ✗ fail Tesla T4, cu102 build", "inferred"],
        ["1.5 (yanked)", "inferred", "✗ fail"],
        ["2.0", "·", "✓ pass"],
        ["10.0", "✓ pass simulated", "✓ pass"],
    ]


@pytest.mark.parametrize(
    ("name", "value", "left"),
    [
        ("python", "3.11", ["1.5 (yanked)", "✗ fail"]),
        ("device", "Tesla T4", ["1.0", "✗ fail Tesla T4"]),
        ("evidence", "simulated", ["10.0", "✓ pass simulated"]),
    ],
)
def test_filters_are_part_of_the_url(visit, name, value, left):
    page = visit("bugs/demo.html")
    page.select_option(f"[name={name}]", value)
    assert squares(page)[1:] == [left]
    page.reload()
    assert squares(page)[1:] == [left]


def test_axes_swap_and_filters_may_leave_nothing(visit):
    assert squares(visit("bugs/demo.html#rows=torch&python=nonsense"))[0][:2] == ["torch", "demo 1.0"]
    assert "No cell matches" in visit("bugs/demo.html#python=3.11&evidence=simulated").inner_text(".map")


def test_a_cell_opens_at_its_own_url(visit):
    panel = visit(f"bugs/demo.html#cell={cell().id}").locator("dialog[open]").inner_text()
    for words in ["made up: fail", "RecursionError: too deep", "helper==1.0", f"fixedin replay {cell().id}"]:
        assert words in panel
    assert "No such cell" in visit("bugs/demo.html#cell=gone").locator("dialog[open]").inner_text()


def test_a_keyboard_is_enough(visit):
    page = visit("bugs/demo.html")
    page.focus("[name=evidence]")
    for key in ["Tab", "ArrowDown", "Enter"]:
        page.keyboard.press(key)
    assert "Tesla T4, driver 535.104.05" in page.locator("dialog[open]").inner_text()
    page.keyboard.press("Escape")
    page.wait_for_url(lambda url: "cell=" not in url)
    for key in ["ArrowRight", "Enter"]:
        page.keyboard.press(key)
    assert "demo 1.5 (yanked)" in page.locator("dialog[open] h2").inner_text()
    page.go_back()
    page.locator("dialog").wait_for(state="hidden")


def test_log_text_stays_text(visit):
    page = visit(f"bugs/odd one.html#cell={cell(bug='odd one').id}")
    assert page.inner_text(".log") == page.inner_text(".reason") == MARKUP
    assert page.inner_text("h1") == "A <img src=x> overflows"
    assert page.locator("img").count() == visit("index.html").locator("img").count() == 0


def test_the_timeline_shows_only_changes(visit):
    assert visit("bugs/demo.html").locator(".timeline a").all_inner_texts() == [
        "torch 1.12.0, demo 2.0 on CPU went from broken to pass, on a new lock",
        "Fixed in demo 2.0",
        "Seen from demo 1.0",
    ]
    page = visit("changes.html")
    page.get_by_text("Fixed in demo 2.0").click()
    assert "torch 1.12.0, demo 2.0" in page.locator("dialog[open] h2").inner_text()


def test_what_works_together_says_why_not(visit):
    page = visit("compatibility.html")
    assert page.locator(".plain tr").nth(2).inner_text().split() == ["2.1", "1.1", "on", "CPU"]
    assert set(page.locator(".heat .chip").all_inner_texts()) == {
        "✗ fails",
        "✓ trains on CPU",
        "△ imports",
        "·",
    }
    page.locator(".heat a", has_text="imports").first.click()
    assert page.inner_text(".reason") == "made up: other-error"


def test_no_page_scrolls_sideways_on_a_phone(visit):
    for url in PAGES:
        page = visit(url)
        page.set_viewport_size({"width": 340, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, url


COLOURS = """() => [...document.querySelectorAll('.chip, .soft, a, h1')].map((each) => {
    let under = each;
    while (getComputedStyle(under).backgroundColor === 'rgba(0, 0, 0, 0)') under = under.parentElement;
    return [getComputedStyle(each).color, getComputedStyle(under).backgroundColor];
})"""


def luminance(colour):
    """As WCAG 2 defines it."""
    channels = [int(each) / 255 for each in re.findall(r"\d+", colour)]
    linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels]
    return sum(weight * each for weight, each in zip([0.2126, 0.7152, 0.0722], linear, strict=True))


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_has_enough_contrast(visit, scheme):
    for url in ["bugs/demo.html", "compatibility.html"]:
        page = visit(url)
        page.emulate_media(color_scheme=scheme)
        background = page.evaluate("getComputedStyle(document.body).backgroundColor")
        assert (luminance(background) < 0.5) == (scheme == "dark")
        for pair in page.evaluate(COLOURS):
            darker, lighter = sorted(map(luminance, pair))
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair


def test_it_works_below_a_path_on_a_server(visit, site):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=site.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            page = visit("index.html", f"http://127.0.0.1:{server.server_port}/site")
            page.get_by_text("The demo overflows").click()
            page.locator(".heat a").first.click()
            assert page.inner_text(".log") == "RecursionError: too deep"
        finally:
            server.shutdown()


def test_building_again_removes_only_what_it_made(sample):
    add(sample.ledger(), "fail")
    sample.write("site/bugs/mine.html", "mine")
    assert fixedin("report", "--site", "site") == 0
    assert (sample.root / "site/data/demo.0.js").is_file()
    shutil.rmtree(sample.root / "repros/demo")
    assert fixedin("report", "--site", "site") == 0
    assert [path.name for path in (sample.root / "site").glob("[bd]*/*")] == ["mine.html"]


@pytest.mark.parametrize("folder", ["matrix.yaml", "matrix.yaml/site", "repros/demo/site"])
def test_a_wrong_folder_is_bad_input(sample, folder):
    assert fixedin("report", "--site", folder) == 2
