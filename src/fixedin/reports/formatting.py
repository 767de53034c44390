"""The marks and legends that the terminal, the Markdown pages and the site share."""

from fixedin.model.cells import Resolution, Verdict

MARKS = {
    Verdict.FAIL: "✗",
    Verdict.PASS: "✓",
    Verdict.OTHER_ERROR: "!",
    Verdict.BROKEN: "△",
    Verdict.UNINSTALLABLE: "⊘",
    Verdict.FLAKY: "≈",
    Verdict.SKIPPED: "·",
}
MEANINGS = {
    Verdict.FAIL: "the bug, with its signature",
    Verdict.PASS: "no bug",
    Verdict.OTHER_ERROR: "failed some other way",
    Verdict.BROKEN: "a check or the control failed",
    Verdict.UNINSTALLABLE: "does not resolve or build",
    Verdict.FLAKY: "attempts disagreed",
}
SOURCES = {
    Resolution.INSTALLED: "as installed",
    Resolution.LATEST: "newest dependencies",
    Resolution.STACK: "from a stack file",
}
