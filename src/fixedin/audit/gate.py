"""Which of an audit's findings fail a check in CI."""

from pathlib import Path

import msgspec
from msgspec import Struct

from fixedin.audit.report import Audit
from fixedin.ledger.status import Status
from fixedin.listings.input_files import LARGEST_LISTING
from fixedin.model.workspace import Impact
from fixedin.util.errors import InputError
from fixedin.util.text import read_text


class _SavedFinding(Struct, frozen=True):
    bug: str
    status: str


class _SavedIncompatibility(Struct, frozen=True):
    packages: dict[str, str]


class Baseline(Struct, frozen=True):
    """An earlier audit's JSON: what it reported is accepted."""

    findings: list[_SavedFinding]
    incompatible: list[_SavedIncompatibility] = []


def read_baseline(path: Path) -> Baseline:
    try:
        return msgspec.json.decode(read_text(path, LARGEST_LISTING), type=Baseline)
    except (msgspec.DecodeError, RecursionError) as error:
        hint = "Make one with `fixedin audit FILE --json > baseline.json`."
        raise InputError(f"This is not the JSON of an audit ({error}).", hint, file=path) from None


def failures(audit: Audit, mildest: Impact | None = None, baseline: Baseline | None = None) -> list[str]:
    """The bugs and incompatibilities of this impact or a graver one, less those of the baseline.

    An incompatibility ranks with import errors: it shows as soon as anything runs.
    """
    counted = list(Impact)[: list(Impact).index(mildest) + 1] if mildest else list(Impact)
    baseline = baseline or Baseline([])
    accepted = {each.bug for each in baseline.findings if each.status == Status.AFFECTED}
    bugs = [each.bug for each in audit.with_status(Status.AFFECTED)]
    found = [bug.id for bug in bugs if bug.impact in counted and bug.id not in accepted]
    # By name alone, since a loose requirement takes a new release without any change to the file.
    known = [each.packages.keys() for each in baseline.incompatible]
    for each in audit.incompatible if Impact.IMPORT_ERROR in counted else ():
        if each.packages.keys() not in known:
            found.append(" with ".join(f"{name} {version}" for name, version in each.packages.items()))
    return found
