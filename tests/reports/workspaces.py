"""Made-up records that the tests of the Markdown and of the site share."""

from ledger.samples import BUG, add, add_smoke, cell

from fixedin.workspace.release_table import TABLE_FILE, Need, Release, ReleaseTable, encode_table, pack

CLASH = BUG + "causes: [torch, demo]\n"
TRACERS = "RuntimeError: Found a tracer at {} (<env>/lib/python3.{}/site-packages/torch/fx/proxy.py)"


def at(torch, demo, **fields):
    return cell({"torch": torch, "demo": demo}, **fields)


def write_releases(sample, **packages):
    """Each release is "VERSION DATE", then perhaps "yanked" or a requirement of torch such as ">=2"."""

    def release(line):
        version, date, *more = line.split()
        needs = [Need("torch", each) for each in more if each != "yanked"]
        return Release(version, date, (7, 14), None, "yanked" in more), needs

    # Without a release that the shipped table lacks, the workspace's table would count as out of date.
    table = ReleaseTable(
        {name: pack(map(release, ["0.0.0.1 2001-01-01", *lines])) for name, lines in packages.items()}
    )
    (sample.root / TABLE_FILE).write_bytes(encode_table(table))


def add_smokes(sample):
    """torch 2.1 breaks accelerate 1.0 and 1.1. Nobody ran 0.9, and 1.3 needs torch 2.1."""
    ledger = sample.ledger()
    for torch, accelerate in [("2.0.0", "1.0"), ("2.0.0", "1.2"), ("2.1.0", "1.2"), ("2.1.0", "1.3")]:
        add_smoke(ledger, "pass", torch, accelerate)
    add_smoke(ledger, "fail", "2.1.0", "1.0", reason=TRACERS.format("0x7f00aa11", 8))
    add_smoke(ledger, "fail", "2.1.0", "1.1", reason=TRACERS.format("0x7f00bb22", 9))


def add_bugs(sample):
    """`demo` is fixed in a yanked release, and the next one starts `quiet` and needs a newer torch."""
    sample.bug("quiet", BUG.replace("The demo overflows", "The loss is wrong") + "impact: wrong-result\n")
    ledger = sample.ledger()
    for torch, demo, verdict in [
        ("1.9.0", "1.0", "fail"),
        ("2.0.0", "1.5", "fail"),
        ("2.0.0", "2.0", "pass"),
    ]:
        add(ledger, verdict, at(torch, demo))
    add(ledger, "pass", at("2.0.0", "2.0", bug="quiet"))
    add(ledger, "fail", at("2.0.0", "2.1", bug="quiet"))


def add_history(sample):
    write_releases(
        sample,
        torch=["1.9.0 2021-06-15", "2.0.0 2023-03-15", "2.1.0 2023-10-04"],
        demo=["1.0 2021-01-01", "1.5 2021-06-01", "2.0 2023-04-01 yanked >=2", "2.1 2023-04-02 >=2"],
        accelerate=[
            "0.9 2022-01-01",
            "1.0 2022-02-01",
            "1.1 2022-03-01",
            "1.2 2023-01-01",
            "1.3 2024-01-01 >=2.1",
        ],
    )
    add_bugs(sample)
    add_smokes(sample)
