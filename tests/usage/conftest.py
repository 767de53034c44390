import textwrap

import pytest

from fixedin.usage.project import scan_project


@pytest.fixture
def scan(tmp_path):
    """Scan a project of these files. One text alone is train.py."""

    def scan(files):
        for name, text in ({"train.py": files} if isinstance(files, str) else files).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            data = text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode()
            (tmp_path / name).write_bytes(data)
        return scan_project(tmp_path)

    return scan
