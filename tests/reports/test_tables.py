import json
import re
import shutil
import subprocess
import sys
from urllib.parse import unquote

import pytest
from ledger.samples import BUG, T4, add, add_smoke, cell, fixedin
from markdown_it import MarkdownIt

from fixedin.model.cells import Kind
from fixedin.reports.tables import write_tables
from fixedin.reports.terminal import print_cells
from fixedin.util import markdown


def at(torch, demo, **fields):
    return cell({"torch": torch, "demo": demo}, **fields)


def pages(sample):
    assert fixedin("report") == 0
    return {name: data.decode() for name, data in sample.files("*.md").items()}


def html(text):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)


def without_links(text):
    return re.sub(r"\[([^]]*)\]\(records/[^)]*\)", r"\1", text)


@pytest.fixture
def measured(sample):
    ledger = sample.ledger()
    add(ledger, "fail", at("1.9.0", "1.0"), workaround=True, log="RecursionError: too deep")
    add(ledger, "fail", at("1.12.0", "1.5"), workaround=True, yanked=("demo",))
    add(ledger, "pass", at("1.12.0", "2.0"))
    return sample


def test_a_row_leads_with_the_axis_that_has_an_edge(measured):
    row = next(line for line in pages(measured)["README.md"].splitlines() if "overflows" in line)
    assert row.strip("| ").split(" | ")[1:] == [
        "**demo 1.0 to 1.5 (yanked)**",
        "Fixed in **demo 2.0**.<br>Wrap it once. *(verified)*",
        "measured, 3 cells",
        "not run on a GPU",
    ]


def test_the_grid_tells_measured_from_inferred_and_untested(measured):
    page = pages(measured)["demo.md"]
    assert (
        "| demo | torch 1.9.0 | torch 1.12.0 |\n| --- | --- | --- |\n"
        "| **1.0** | ✗ **fail** | *inferred* |\n"
        "| **1.5 (yanked)** | *inferred* | ✗ **fail** |\n"
        "| **2.0** | · | ✓ pass |\n"
    ) in without_links(page)
    assert "RecursionError: too deep" in page
    assert f"fixedin replay {cell().id}" in page


def test_every_link_leads_to_a_file(measured):
    targets = {target for page in pages(measured).values() for target in re.findall(r"\]\(([^):]+)\)", page)}
    assert len(targets) == 6
    assert all((measured.results / unquote(target)).is_file() for target in targets)


@pytest.mark.parametrize(("worked", "words"), [(None, "not verified"), (False, "failed in 1 of 1 cell")])
def test_a_workaround_is_verified_only_by_passing(sample, worked, words):
    add(sample.ledger(), "fail", workaround=worked)
    assert f"Wrap it once. *({words})*" in pages(sample)["README.md"]


def test_a_fix_that_was_undone_says_so(measured):
    add(measured.ledger(), "fail", at("1.12.0", "3.0"))
    assert "demo 2.0 (fails again from 3.0)" in pages(measured)["README.md"]


def test_a_stand_in_is_simulated_wherever_it_is_shown(sample, capsys):
    sample.bug("demo", stand_in=True)
    ledger = sample.ledger()
    add(ledger, "fail", at("1.9.0", "1.0", kind=Kind.STAND_IN), workaround=True)
    add(ledger, "pass", at("1.9.0", "2.0", kind=Kind.STAND_IN))
    written = pages(sample)
    fixedin("show", "demo")
    lines = (written["README.md"] + written["demo.md"] + capsys.readouterr().out).splitlines()
    claims = [line for line in lines if re.search(r"demo 2\.0\b.*\||made up: pass|ixed in\W+(demo )?2", line)]
    claims = [line for line in claims if "needs a GPU" not in line]
    assert len(claims) >= 5
    assert all("simulated" in line for line in claims)
    assert "**Simulated** by a stand-in" in written["demo.md"]
    assert "(verified, simulated)" in written["README.md"]


def test_gpu_records_stand_beside_cpu_ones_and_leave_the_waiting_list(measured):
    assert "| torch 1.9.0, demo 1.0<br>torch 1.9.0, demo 2.0 | " in pages(measured)["README.md"]
    add(measured.ledger(), "fail", at("1.9.0", "1.0", device=T4.model, cuda="cu102"), gpu=T4)
    written = pages(measured)
    waiting = [line for line in written["README.md"].splitlines() if line.startswith("|")][-1]
    assert "| torch 1.9.0, demo 2.0 | " in waiting
    assert "T4" in waiting and "H100" not in waiting
    assert "not run on a GPU" not in written["README.md"]
    side_by_side = "✗ **fail** | ✗ **fail** | Tesla T4 | 535.104.05 | cu102 | sm_70 sm_75 |"
    assert side_by_side in without_links(written["demo.md"])


def test_a_gpu_that_never_showed_the_bug_is_no_evidence_of_it(measured):
    add(measured.ledger(), "pass", at("1.12.0", "2.0", device=T4.model), gpu=T4)
    assert "Tesla T4 (no cell failed there)" in pages(measured)["README.md"]
    add(measured.ledger(), "fail", at("1.9.0", "1.0", device=T4.model), gpu=T4)
    assert "no cell failed there" not in pages(measured)["README.md"]


def test_a_wide_grid_is_cut_to_fit_and_loses_no_cell(sample):
    ledger = sample.ledger()
    for step in range(10):
        add(ledger, "pass", at(f"1.{step}.0", f"1.{step}"))
    grid = pages(sample)["demo.md"].split("## Version grid")[1].split("<sub>")[0]
    assert grid.count("[✓ pass]") == 10
    assert max(line.count("|") for line in grid.splitlines()) == 9


NASTY = [
    "<script>alert(1)</script> &amp; <b>",
    "a | b \\| c \\",
    "[x](https://example.org) ![y](z)",
    "**a** _b_ __c__ ~~d~~ snake_case `",
    "# heading",
    "1. item",
    "- item",
    "---",
    "> quote",
]


@pytest.mark.parametrize("words", NASTY)
def test_other_peoples_text_stays_text(words):
    plain = words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    assert html(markdown.prose(words)) == f"<p>{plain}</p>\n"
    assert f"<td>{plain}</td>" in html(markdown.table(["h"], [[markdown.text(words)]]))
    assert f"<td><code>{plain}</code></td>" in html(markdown.table(["h"], [[markdown.code(words)]]))


def test_nothing_from_a_record_or_a_bug_becomes_markup(sample):
    tag = "<img src=x>"
    sample.bug("demo", re.sub("The demo|It wraps|Wrap it", f"A {tag}", BUG))
    add(sample.ledger(), "fail", reason=f"{tag}\n|x", log=f"```\n{tag}\n\x1b[31m````\n{tag}", backend=tag)
    add_smoke(sample.ledger(), "broken", "2.0.0", "1.0", reason=f"`{tag}")
    written = pages(sample)
    assert len(written) == 3
    for page in written.values():
        assert "&lt;img src=x&gt;" in html(page)
        assert "<img" not in html(page) and "\x1b" not in page


def test_check_names_what_is_out_of_date_and_writes_nothing(measured, capsys):
    pages(measured)
    assert fixedin("report", "--check") == 0
    add(measured.ledger(), "pass", at("1.9.0", "2.0"))
    before = measured.files()
    assert fixedin("report", "--check") == 1
    assert "out of date: results/demo.md" in capsys.readouterr().out
    assert measured.files() == before


def test_check_fails_on_damage_even_when_the_tables_match(measured, capsys):
    measured.records()[0].write_text("<<<<<<< HEAD")
    pages(measured)
    assert fixedin("report", "--check", "--json") == 1
    assert measured.records()[0].name in capsys.readouterr().out


def test_current_pages_are_not_rewritten_even_in_a_crlf_checkout(measured):
    for name, text in pages(measured).items():
        (measured.results / name).write_bytes(text.replace("\n", "\r\n").encode())
    ledger = measured.ledger()
    assert write_tables(ledger.workspace, ledger) == []


def test_the_tables_include_what_another_run_recorded(measured):
    ledger = measured.ledger()
    ledger.entries()
    add(measured.ledger(), "pass", at("1.9.0", "2.0"))
    write_tables(ledger.workspace, ledger)
    assert fixedin("report", "--check") == 0


def test_only_generated_pages_are_ever_lost(measured):
    measured.bug("compatibility")
    measured.write("results/notes.md", "mine")
    measured.write("results/README.md", "also mine")
    assert set(pages(measured)) == {"README.md", "notes.md", "demo.md", "compatibility.bug.md"}
    shutil.rmtree(measured.root / "repros/demo")
    assert fixedin("report", "--check") == 1
    assert set(pages(measured)) == {"README.md", "notes.md", "compatibility.bug.md"}
    assert (measured.results / "README.md.orig").read_text() == "also mine"
    assert len(measured.records()) == 3


def test_what_works_together(sample):
    ledger = sample.ledger()
    for version, verdict in enumerate(["broken", "pass", "other-error", "pass", "uninstallable"], 8):
        add_smoke(ledger, verdict, "2.0.1", f"0.{version}")
    add_smoke(ledger, "pass", "2.0.1", "0.9", device=T4.model, gpu=T4)
    add_smoke(ledger, "fail", "2.13.0", "0.9")
    page = without_links(pages(sample)["compatibility.md"])
    assert "| **2.0** | 0.9 to 0.11 on CPU, not 0.10<br>0.9 on Tesla T4 |\n| **2.13** | none found |" in page
    assert "| **0.8** | ✗ fails<sup>1</sup> | · |" in page
    assert "| **0.9** | ✓ trains on CPU<br>✓ trains on GPU (Tesla T4) | △ imports<sup>2</sup> |" in page
    assert "1. `made up: broken`\n2. `made up: fail`" in page


def test_show_gives_cells_and_ranges(measured, capsys):
    assert fixedin("show", "repros/demo/", "--json") == 0
    shown = json.loads(capsys.readouterr().out)
    assert [each["verdict"] for each in shown["cells"]] == ["fail", "fail", "pass"]
    expected = {"package": "demo", "introduced": None, "last_affected": "1.5", "fixed": "2.0", "given": {}}
    assert shown["ranges"][0].items() >= expected.items()
    fixedin("show", "demo")
    assert "demo 1.0 (or earlier) to 1.5 (yanked); fixed in 2.0" in capsys.readouterr().out
    assert fixedin("show", "dem") == 2
    assert "demo" in capsys.readouterr().err


def test_show_reads_the_shipped_catalogue_and_imports_nothing_heavy(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "fixedin", "show", "torch-adam-capturable"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "Adam" in done.stdout
    assert not re.findall(r"\| +(rich|jinja2|requests|docker)$", done.stderr, re.MULTILINE)


def test_the_terminal_table_keeps_a_cell_on_one_plain_line(capsys):
    ran = cell().as_json() | {"verdict": "fail", "reason": "a\n\x1b[2Jb", "reused": True}
    print_cells([ran, at("1.9.0", "2.0").as_json() | {"skip": "no GPU"}])
    title, _, first, second = capsys.readouterr().out.splitlines()
    assert title == "demo"
    assert first.endswith("fail     [reused] a b")
    assert second.endswith("skipped  no GPU")
