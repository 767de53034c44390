"""`fixedin blame`, on real wheels from a loopback index."""


def publish(index, name, *levels, requires=(), **options):
    """Release N.0 has the Nth level, and comes out in the Nth month."""
    for major, level in enumerate(levels, 1):
        source = {f"{name}.py": f"LEVEL = {level}"}
        index.publish(name, f"{major}.0", source, requires, uploaded=f"2023-{major:02}-01", **options)


def blame(project, script, good, bad, *options, code=0):
    project.write("r.py", script)
    project.write("good.txt", good)
    project.write("bad.txt", bad)
    return project.json("blame", "r.py", "--good", "good.txt", "--bad", "bad.txt", *options, code=code)


def named(found):
    return {each["package"]: (each["good"], each["bad"], each["introduced"]) for each in found["culprits"]}


def test_one_culprit_among_forty(project, index):
    names = [f"p{at}" for at in range(40)]
    for name in names:
        publish(index, name, 0, 0, int(name == "p27"), int(name == "p27"))
    good, bad = ("".join(f"{name}=={version}\n" for name in names) for version in ("1.0", "4.0"))
    found = blame(project, "import p27\nassert not p27.LEVEL", good, bad)
    assert named(found) == {"p27": ("1.0", "4.0", "3.0")}
    assert len(found["changed"]) == 40
    assert found["naming_probes"] <= 15


def test_a_pair_that_fails_only_together_in_a_listing_that_does_not_resolve(project, index):
    publish(index, "a", 0, 1, 1)
    publish(index, "b", 0, 0, 1)
    publish(index, "c", 0, 0, 0, requires=["a<1"])
    good = "Package Version\n------- -------\na       1.0\nb       1.0\nc       1.0\nours    0.1\n"
    found = blame(project, "import a, b\nassert not (a.LEVEL and b.LEVEL)", good, "a==3.0\nb==3.0\nc==3.0\n")
    assert named(found) == {"a": ("1.0", "3.0", "2.0"), "b": ("1.0", "3.0", "3.0")}
    assert "ours 0.1" in found["report"]


def test_a_culprit_that_neither_listing_shows(project, index):
    publish(index, "hidden", 0, 1)
    publish(index, "a", 0, 0, requires=["hidden"])
    script = "import hidden\nassert not hidden.LEVEL"
    found = blame(project, script, "a==1.0", "a==2.0")
    assert named(found) == {"hidden": ("1.0", "2.0", "2.0")}
    assert "resolved by its date: hidden 2.0" in found["report"]
    assert "passes in the bad environment" in blame(project, script, "a==2.0", "a==1.0", code=1)["problem"]


def test_two_dates_and_a_release_that_was_yanked_since(project, index):
    publish(index, "dep", 0, 0, 0, 0)
    publish(index, "a", 0, 0, 0, requires=["dep"])
    index.publish("dep", "3.0", {"dep.py": "LEVEL = 1"}, uploaded="2023-03-01", yanked=True)
    project.write("r.py", "import dep\nassert not dep.LEVEL")
    found = project.json("blame", "r.py", "--with", "a", "--good", "2023-01-01", "--bad", "2023-03-15")
    assert named(found) == {"dep": ("1.0", "3.0", "3.0")}


def test_a_new_dependency_is_carried_and_a_step_back_has_a_fix(project, index):
    publish(index, "new", 0)
    publish(index, "a", 1, 0, 0)
    index.publish("a", "1.0", {"a.py": "import new\nLEVEL = 1"}, ["new"])
    found = blame(project, "import a\nassert not a.LEVEL", "a==3.0", "a==1.0\nnew==1.0")
    assert named(found) == {"a": ("3.0", "1.0", None)}
    assert (found["culprits"][0]["fixed"], found["carried"]) == ("2.0", ["new"])
