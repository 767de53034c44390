"""The project's names keep one meaning each, and its manual's links lead somewhere."""

import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
MANUAL = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def test_no_public_class_name_is_used_twice():
    sources = (path.read_text() for path in ROOT.glob("src/fixedin/**/*.py"))
    names = Counter(name for text in sources for name in re.findall(r"^class ([A-Z]\w*)", text, re.M))
    assert [name for name, uses in names.items() if uses > 1] == []


def test_pages_use_the_fields_terms():
    pages = [*MANUAL, *ROOT.glob("results/*.md"), *ROOT.glob("src/fixedin/reports/**/*.html")]
    private = re.compile(r"\b(ways? round|mend(s|ed|ing)?)\b", re.I)
    assert [page.name for page in pages if private.search(page.read_text())] == []


def test_the_manuals_links_lead_to_a_file_and_a_heading():
    def anchors(page):
        headings = re.findall(r"^#+ (.+)", page.read_text(), re.M)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    broken = []
    for page in MANUAL:
        prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.S)
        for file, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert broken == []
