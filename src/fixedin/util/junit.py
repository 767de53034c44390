"""JUnit XML, which CI systems show as test results."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple
from xml.etree import ElementTree

from fixedin.util.text import one_line, printable

Outcome = Literal["passed", "failure", "error", "skipped"]

_NOT_IN_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")
_TOTALS = {"failure": "failures", "error": "errors", "skipped": "skipped"}


class Case(NamedTuple):
    group: str
    name: str
    outcome: Outcome
    message: str
    log: str = ""


def junit_document(name: str, cases: Sequence[Case]) -> bytes:
    """One suite of these cases."""
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(root, "testsuite", name=name, tests=str(len(cases)))
    for outcome, total in _TOTALS.items():
        suite.set(total, str(sum(case.outcome == outcome for case in cases)))
    for case in cases:
        test = ElementTree.SubElement(suite, "testcase", classname=_line(case.group), name=_line(case.name))
        if case.outcome == "passed":
            ElementTree.SubElement(test, "system-out").text = _text(case.message)
        else:
            ElementTree.SubElement(test, case.outcome, message=_line(case.message)).text = _text(case.log)
    ElementTree.indent(root)
    encoded: bytes = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
    return encoded + b"\n"


def _text(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", printable(text))


def _line(text: str) -> str:
    return one_line(_text(text))
