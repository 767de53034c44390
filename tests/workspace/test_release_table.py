"""What `fixedin releases` keeps of each release."""

from fixedin.environments.factories import open_sources
from fixedin.model.settings import Settings
from fixedin.solver.table_builder import read_package
from fixedin.workspace.release_table import ReleaseTable, load_table


def test_an_unbounded_need_is_kept_though_the_table_lacks_that_package(project, index):
    index.publish("tuner", "1.0", requires=["models"])
    project.json("releases", "tuner")
    assert [str(need) for need in load_table(project.root).needs("tuner", "1.0")] == ["models"]


def test_extras_bring_their_needs_only_when_asked_for(project, index):
    extras = ['core>=2; extra == "core"', 'fast[cli]; extra == "core"', 'models[core]; extra == "all"']
    index.publish("models", "1.0", requires=["base", *extras, 'linter; extra == "dev"'])
    project.json("releases", "models")
    table = load_table(project.root)

    assert [str(need) for need in table.needs("models", "1.0") if not need.optional] == ["base"]
    brought = table.extra_needs("models", "1.0", "3.11", ["all"])
    assert [(str(need), need.extras) for need in brought] == [("core>=2", ()), ("fast", ("cli",))]


def test_a_table_of_format_1_opens_and_an_update_reads_what_it_left_out(project, index):
    rows = '"needs": [["base",">=1",false,[0,99]]], "releases": [["1.0","2023-01-01",[0,99],[0],false]]'
    project.write("releases.json", '{"format": 1, "packages": {"tuner": {' + rows + "}}}")
    index.publish("tuner", "1.0", requires=["base>=1", "models"])

    assert [str(need) for need in load_table(project.root).needs("tuner", "1.0")] == ["base>=1"]
    project.json("releases")
    assert [str(need) for need in load_table(project.root).needs("tuner", "1.0")] == ["base>=1", "models"]


def test_wheels_for_different_pythons_may_need_different_packages(index, tmp_path):
    for minor, requires in {10: ["base"], 11: ["base"], 12: ["base", "setuptools"]}.items():
        index.publish("core", "1.0", requires=requires, tag=f"cp3{minor}-cp3{minor}-manylinux1_x86_64")
    sources = open_sources(Settings(index_url=index.url), tmp_path, None)
    table = ReleaseTable({"core": read_package(sources, "core")})
    assert [need.name for need in table.needs("core", "1.0", "3.11")] == ["base"]
    assert [need.name for need in table.needs("core", "1.0", "3.12")] == ["base", "setuptools"]
