"""Which of an audit's findings fail a check in CI."""

from pathlib import Path

import msgspec
from msgspec import Struct

from fixedin.audit.code import MissingName
from fixedin.audit.report import Audit
from fixedin.ledger.status import Status
from fixedin.listings.input_files import LARGEST_LISTING
from fixedin.model.workspace import Bug, Impact
from fixedin.solver.objections import Incompatibility
from fixedin.util.errors import InputError
from fixedin.util.text import read_text


class _SavedFinding(Struct, frozen=True):
    bug: str
    status: str
    set_aside: bool = False


class _SavedIncompatibility(Struct, frozen=True):
    packages: dict[str, str]
    name: str = ""


class Baseline(Struct, frozen=True):
    """An earlier audit's JSON: what it reported is accepted."""

    findings: list[_SavedFinding]
    incompatible: list[_SavedIncompatibility] = []

    def has_bug(self, bug: Bug) -> bool:
        """A bug that was not found in the code then is new once the code can meet it."""
        for saved in self.findings:
            if saved.bug in (bug.id, *bug.aliases):
                return saved.status == Status.AFFECTED and not saved.set_aside
        return False

    def has_incompatibility(self, found: Incompatibility) -> bool:
        """Whatever the versions, since a loose requirement takes a new release with no change to the file."""
        name = found.name if isinstance(found, MissingName) else ""
        return any(
            saved.packages.keys() == found.packages.keys() and saved.name == name
            for saved in self.incompatible
        )


def read_baseline(path: Path) -> Baseline:
    try:
        return msgspec.json.decode(read_text(path, LARGEST_LISTING), type=Baseline)
    except (msgspec.DecodeError, RecursionError) as error:
        hint = "Make one with `fixedin audit FILE --json > baseline.json`."
        raise InputError(f"This is not the JSON of an audit ({error}).", hint, file=path) from None


def failing(audit: Audit, mildest: Impact | None = None, baseline: Baseline | None = None) -> list[str]:
    """The bugs and incompatibilities of this impact or a graver one, less those of the baseline.

    An incompatibility ranks with import errors: it shows as soon as anything runs.
    """
    impacts = list(Impact)
    if mildest:
        impacts = impacts[: impacts.index(mildest) + 1]
    baseline = baseline or Baseline([])
    found = []
    for finding in audit.findings:
        if finding.counts and finding.bug.impact in impacts and not baseline.has_bug(finding.bug):
            found.append(finding.bug.id)
    if Impact.IMPORT_ERROR in impacts:
        for each in audit.incompatible:
            if not baseline.has_incompatibility(each):
                found.append(label(each))
    return found


def label(found: Incompatibility) -> str:
    """Such as "torch 2.1.2 with deepspeed 0.20.3"."""
    if isinstance(found, MissingName):
        return found.reason
    return " with ".join(f"{name} {version}" for name, version in found.packages.items())
