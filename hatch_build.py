"""Put the catalogue's index and packed results into the wheel, in place of the files of results/."""

import sys
import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CatalogueHook(BuildHookInterface):
    def initialize(self, version, build_data):
        self.scratch = tempfile.TemporaryDirectory()
        if version == "editable":  # it reads the checkout
            return
        sys.path.insert(0, str(Path(self.root, "src")))
        from fixedin.ledger.archive import ARCHIVE_FILE, pack_results
        from fixedin.ledger.index import INDEX_FILE, build_index, encode_index
        from fixedin.ledger.store import Ledger
        from fixedin.workspace.load import load_workspace

        ledger = Ledger(load_workspace(Path(self.root)))
        if ledger.damaged:
            raise RuntimeError(f"A damaged record would be left out of the package: {ledger.damaged[0]}")
        files = {INDEX_FILE: encode_index(build_index(ledger)), ARCHIVE_FILE: pack_results(ledger)}
        for name, data in files.items():
            path = Path(self.scratch.name, name)
            path.write_bytes(data)
            build_data["force_include"][str(path)] = f"fixedin/shipped/{name}"
        for path in Path(self.root, "results/breaks").glob("*.json"):
            build_data["force_include"][str(path)] = f"fixedin/shipped/results/breaks/{path.name}"

    def finalize(self, version, build_data, artifact_path):
        self.scratch.cleanup()
