"""Install programs that Debian 12 lacks from conda-forge: conda_install.py FOLDER PACKAGE..."""

import sys
import tempfile
from pathlib import Path

from fixedin.environments import conda

with tempfile.TemporaryDirectory() as scratch:
    conda.install(
        sys.argv[2:], Path(sys.argv[1]).resolve(), runs_at=None, cache=Path(scratch), downloads=Path(scratch)
    )
