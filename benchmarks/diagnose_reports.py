"""Score `fixedin diagnose` on labelled public reports. benchmarks/diagnose.py runs this.

A report's `works` lists what its thread says resolved it; a look-alike has none. The first piece of advice is
right if one of its alternatives takes in a release that works. Any other advice counts as wrong, though it
may be a way out that the thread did not try.
"""

from collections import Counter
from pathlib import Path

import yaml
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from fixedin.catalogue.catalogue import Catalogue, open_catalogue
from fixedin.diagnose.advice import Advice
from fixedin.diagnose.diagnosis import diagnose
from fixedin.diagnose.messages import Ground, from_messages

REPORTS = Path(__file__).with_name("diagnose_reports.yaml")


def releases_of(catalogue: Catalogue, label: Requirement, date: str | None) -> list[str]:
    """The releases that a label stands for: the floor that it names, or else the newest that it allowed."""
    named = [each.version for each in label.specifier if each.operator in ("==", ">=")]
    history = catalogue.histories.of_package(label.name)
    if named or history is None:
        return named
    dated = zip(history.releases, history.head.dates, strict=True)
    existing = [version for version, released in dated if date is None or released <= date]
    return list(label.specifier.filter(existing))[-1:]


def takes_in(install: Requirement, version: str) -> bool:
    """Whatever the build."""
    specifier = SpecifierSet(",".join(str(each).partition("+")[0] for each in install.specifier))
    return specifier.contains(version, prereleases=True)


def is_right(catalogue: Catalogue, advice: Advice, report: dict) -> bool:
    for label in map(Requirement, report.get("works", ())):
        working = releases_of(catalogue, label, report.get("date"))
        for install in map(Requirement, advice.install):
            if install.name == label.name and any(takes_in(install, version) for version in working):
                return True
    return False


def outcome(catalogue: Catalogue, advice: Advice | None, report: dict) -> str:
    if advice is None:
        return "no advice"
    if is_right(catalogue, advice, report):
        return "right"
    labelled = [Requirement(each).name for each in report.get("works", ())]
    if not advice.install and advice.package in labelled:
        return "right package, no release"
    return "wrong"


def score() -> bool:
    """Print each outcome, and the totals. True if half are right, and one of each at most is wrong."""
    catalogue = open_catalogue()
    reports, look_alikes, messages = Counter[str](), Counter[str](), Counter[tuple[str, bool]]()
    for report in yaml.safe_load(REPORTS.read_text(encoding="utf-8"))["reports"]:
        diagnosis = diagnose(catalogue, [report["text"] + "\n"])
        best = next(iter(diagnosis.advice), None)
        result = outcome(catalogue, best, report)
        (reports if "works" in report else look_alikes)[result] += 1
        said = f"{best.source}: {best.package}: {' or '.join(best.install)}" if best else ""
        print(f"{result:<26}{report['source']:<82}{said}")
        for each in from_messages(catalogue.histories, diagnosis.paste):
            ground = next(ground for ground in Ground if ground.value in each.why)
            messages[ground.name.lower(), is_right(catalogue, each, report)] += 1
    print(f"\n{reports.total()} reports: {dict(reports)}")
    print(f"{look_alikes.total()} look-alikes: {dict(look_alikes)}")
    for ground in sorted({ground for ground, _ in messages}):
        right, wrong = messages[ground, True], messages[ground, False]
        print(f"A message's age, on the ground '{ground}': right for {right} of {right + wrong}")
    return reports["right"] * 2 >= reports.total() and reports["wrong"] <= 1 and look_alikes["wrong"] <= 1
