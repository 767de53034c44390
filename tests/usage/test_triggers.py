"""The catalogue's triggers."""

import pytest

from fixedin.model.cells import Kind
from fixedin.usage.project import scan_project
from fixedin.usage.reach import Reacher
from fixedin.workspace.load import catalogue_root, load_workspace

BUGS = load_workspace(catalogue_root()).bugs


@pytest.mark.parametrize("name", BUGS)
def test_each_bug_is_found_in_its_own_script(name):
    bug = BUGS[name]
    script = bug.experiments[Kind.TRIGGER].script
    reach = Reacher(scan_project(bug.folder, [bug.folder / script])).reach(bug.triggers)
    assert reach.use == "found"
    assert reach.places[0].file == script
