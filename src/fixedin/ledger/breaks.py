"""results/breaks/: the imports that `watch` predicted to fail and then ran, and what follows from them."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from msgspec import Struct

from fixedin.ledger.formats import Unreadable, encode_record, import_record_name, read_import_record
from fixedin.model.breaks import ImportOutcome, ImportRecord, Prediction
from fixedin.model.versions import release
from fixedin.util.fs import visible, write_atomically

FOLDER = "breaks"


def read_import_records(results: Path) -> list[ImportRecord]:
    """Oldest first. A damaged file is named and left out."""
    records = []
    for path in sorted(Path(each) for each in visible(results / FOLDER) if each.name.endswith(".json")):
        try:
            records.append(read_import_record(path))
        except Unreadable as error:
            print(f"warning: {path} {error}, so it is left out. Restore or delete it.", file=sys.stderr)
    return sorted(records, key=lambda record: record.recorded)


def add_import_record(results: Path, record: ImportRecord) -> None:
    """A file is named by its content, so copies of results/ merge as a union."""
    write_atomically(results / FOLDER / import_record_name(record), encode_record(record))


class KnownBreak(Struct, frozen=True):
    """Two releases that do not import together."""

    packages: dict[str, str]
    reason: str
    measured: bool  # with exactly these two; otherwise inferred


class KnownBreaks:
    """What the records say of any two releases. Pure."""

    def __init__(self, records: Iterable[ImportRecord]) -> None:
        self._by_pair: dict[tuple[str, str], list[ImportRecord]] = defaultdict(list)
        for record in records:
            self._by_pair[record.prediction.pair].append(record)

    @property
    def pairs(self) -> list[tuple[str, str]]:
        """Each dependency and dependent that a cell has found not to import together."""
        return [pair for pair in self._by_pair if self._fatal(pair)]

    @property
    def standing(self) -> list[ImportRecord]:
        """The first record of each break that no later release is known to fix."""
        first: dict[object, ImportRecord] = {}
        for record in self.breaks:
            if not record.prediction.is_superseded and self.fixed_by(record) is None:
                first.setdefault(record.prediction.key, record)
        return list(first.values())

    @property
    def breaks(self) -> list[ImportRecord]:
        every = [record for records in self._by_pair.values() for record in records]
        return [record for record in every if record.outcome is ImportOutcome.BREAKS]

    def fixed_by(self, broken: ImportRecord) -> ImportRecord | None:
        """The first later record in which the same statement passed, with nothing older on either side."""
        was = broken.prediction
        for record in self._by_pair[was.pair]:
            now = record.prediction
            if record.outcome is not ImportOutcome.WORKS or now.statement != was.statement:
                continue
            is_newer = release(now.dependent_version) > release(was.dependent_version)
            if is_newer or (was.is_removal and release(now.version) > release(was.version)):
                return record
        return None

    def has_run(self, prediction: Prediction) -> bool:
        for record in self._by_pair.get(prediction.pair, ()):
            if (record.prediction.pins, record.prediction.statement) == (
                prediction.pins,
                prediction.statement,
            ):
                return True
        return False

    def find(self, pair: tuple[str, str], versions: Mapping[str, str]) -> KnownBreak | None:
        """Why these releases of a dependency and its dependent do not import together, if that is known."""
        packages = {name: versions[name] for name in reversed(pair)}
        covering = [record for record in self._fatal(pair) if self._covers(record, packages)]
        for record in covering:
            if _is_at(record.prediction, packages):
                return KnownBreak(packages, _in_words(record), measured=True)
        return KnownBreak(packages, _in_words(covering[0]), measured=False) if covering else None

    def overrules(self, versions: Mapping[str, str], statement: str) -> bool:
        """Whether cells say more than a prediction does: that the statement passes, or how the pair fails.

        `versions` holds the dependent, then its dependency.
        """
        dependent, package = versions
        for record in self._by_pair.get((package, dependent), ()):
            is_same = record.prediction.statement == statement and _is_at(record.prediction, versions)
            if is_same and record.outcome is ImportOutcome.WORKS:
                return True
        return self.find((package, dependent), versions) is not None

    def _fatal(self, pair: tuple[str, str]) -> list[ImportRecord]:
        records = self._by_pair.get(pair, ())
        return [r for r in records if r.outcome is ImportOutcome.BREAKS and not r.prediction.is_partial]

    def _covers(self, record: ImportRecord, versions: Mapping[str, str]) -> bool:
        """A break reaches away from the good release, until a release of the dependency fixes it."""
        was = record.prediction
        version = release(versions[was.package])
        if release(versions[was.dependent]) != release(was.dependent_version):
            return False
        if not was.is_removal:
            return version <= release(was.version)
        for other in self._by_pair[was.pair]:
            now = other.prediction
            if other.outcome is ImportOutcome.WORKS and now.statement == was.statement:
                is_same_dependent = now.dependent_version == was.dependent_version
                if is_same_dependent and release(was.version) < release(now.version) <= version:
                    return False
        return version >= release(was.version)


def _is_at(prediction: Prediction, versions: Mapping[str, str]) -> bool:
    return all(release(versions[name]) == release(version) for name, version in prediction.pins.items())


def _in_words(record: ImportRecord) -> str:
    was = record.prediction
    where = f"{was.dependent} {was.dependent_version} and {was.package} {was.version}"
    return f"`{was.statement}` failed with {where} (Python {record.python}): {record.reason}"
