"""Try random edges of the shipped API histories in real environments. Exits with 1 if under 97% hold.

python benchmarks/api_edges.py [--seed 1] [--edges 100] [--per-pair 4]

An edge is a module, name, member or parameter that one release has and the next lacks, or the reverse, while
its owner is in both. Packages take turns. For each turn an edge is drawn, and the others of that turn are
drawn from the same two releases, so that they share two environments. An edge that cannot be looked up on
both sides, as where a module needs TensorFlow, is counted apart and replaced.
"""

import argparse
import itertools
import json
import os
import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from fixedin.api.facts import FIELDS, FUNCTION, MODULE, ON_INSTANCE, Parameters
from fixedin.api.history import History, runs
from fixedin.api.library import Library
from fixedin.api.lookup import Access, Name, read
from fixedin.catalogue.catalogue import open_catalogue
from fixedin.environments.request import Request
from fixedin.model.failure import Signature as AnyFailure
from fixedin.model.settings import Settings
from fixedin.runner.prober import bare_trial
from fixedin.runner.session import Session, open_session
from fixedin.workspace.experiments import make_experiment

SPARE = 3  # edges looked up for each one that is wanted
# Each of these needs a torch of its own, so they are drawn from before torch 2, whose builds take 5 GB.
TORCH_FAMILY = {"torch": "1.13.1", "torchvision": "0.14.1", "torchaudio": "0.13.1"}
NO_TORCH = {"datasets", "huggingface-hub", "numpy", "pyarrow", "tokenizers"}
# The others share a Python and a torch: the first of these whose date is after the release.
SHARED = [
    ("2022-11", "3.8", "1.11.0"),
    ("2024-07", "3.10", "1.13.1"),
    ("2025-07", "3.11", "2.4.1"),
    ("9999", "3.11", "2.13.0"),
]
SCRIPT = """
import json, os, sys
import look_up
answers = ""
for question in json.loads(sys.argv[1]):
    try:
        answers += "Y" if look_up.has(*question) else "N"
    except BaseException:
        answers += "?"
sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
raise RuntimeError("answers " + answers)
"""


def candidates(history: History) -> dict[int, list[Name]]:
    """By the position of the later release: the names whose stored facts begin or end there."""
    spans: dict[Name, int] = defaultdict(int)
    owners: dict[Name, int] = {}
    for module in (module for module in history.modules() if not module.startswith("@")):
        for key in history.names(module):
            values = history.values(module, key)
            if key == MODULE and "." in module:
                name, owner = Name(module, access=Access.MODULE), history.span(module.rpartition(".")[0])
            elif key.replace(".", "").isidentifier():
                on_instance = any(value == ON_INSTANCE for value, _ in values)
                name = Name(f"{module}.{key}", access=Access.INSTANCE if on_instance else Access.ANY)
                owner = history.span(module, key.rpartition(".")[0])
            else:
                continue
            spans[name], owners[name] = history.span(module, key), owner
            for value, span in values if len(values) > 1 else ():
                for word in Parameters.parse(value[1:]).keywords if value[0] in (FUNCTION, FIELDS) else ():
                    spans[parameter := Name(name.path, word)] |= span
                    owners[parameter] = spans[name]
    found = defaultdict(list)
    for name, span in spans.items():
        for start, end in runs(span ^ span << 1) if span != owners[name] else ():
            for at in range(start, end):
                if at and owners[name] >> at - 1 & 3 == 3:
                    found[at].append(name)
    last = history.releases.index(TORCH_FAMILY.get(history.package, history.releases[-1]))
    return {at: sorted(found[at], key=str) for at in sorted(found) if at <= last}


def pairs(library: Library, history: History, dice: random.Random, size: int) -> Iterator[tuple[int, dict]]:
    """Positions, each as likely as it has edges, with some edges and whether the later release has each."""
    left = candidates(history)
    while left:
        (at,) = dice.choices([*left], [*map(len, left.values())])
        names, edges = left.pop(at), {}
        for name in dice.sample(names, len(names)):
            reading = read(library, history, name)
            if {reading.present >> at - 1 & 3, reading.absent >> at - 1 & 3} == {1, 2}:
                edges[name] = bool(reading.present >> at & 1)
            if len(edges) == size:
                break
        if edges:
            yield at, edges


def look_up(session: Session, package: str, versions: list[str], names: list[Name]) -> list[str]:
    """For each version a letter for each name: Y, N or ?."""
    released = f"{session.sources.released(package, versions[-1]):%Y-%m}"
    _, python, torch = next(each for each in SHARED if released < each[0])
    shares = package not in {*TORCH_FAMILY, *NO_TORCH}
    experiment = make_experiment(
        files={
            "repro.py": SCRIPT.encode(),
            "look_up.py": (files("fixedin") / "payloads/look_up.py").read_bytes(),
        },
        args=(json.dumps([[name.access.name, name.path, name.parameter] for name in names]),),
        signature=AnyFailure(),
        timeout=900,
    )
    prober = session.prober(bare_trial(experiment))
    answers = []
    for version in versions:
        requirements = (f"torch=={torch}", "setuptools") if shares else ("setuptools",)
        lock = prober.lock(Request(pins={package: version}, requirements=requirements, python=python))
        said = re.search("answers ([YN?]+)", prober.judge(lock, 1, f"{package} {version}").reason)
        answers.append(said[1] if said else "?" * len(names))
    return answers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--edges", type=int, default=100)
    parser.add_argument("--per-pair", type=int, default=4)
    options = parser.parse_args()
    library, tally = open_catalogue().histories, Counter[str]()
    turns = [
        (
            history,
            pairs(
                library, history, random.Random(f"{options.seed} {history.package}"), options.per_pair * SPARE
            ),
        )
        for history in library
    ]
    cache = os.environ.get("FIXEDIN_CACHE_DIR")
    settings = Settings(
        backend="venv",
        cache_dir=Path(cache) if cache else None,
        disk_budget=os.environ.get("FIXEDIN_DISK_BUDGET"),
    )
    with open_session(settings) as session:
        for history, drawn in itertools.chain(
            turns, itertools.cycle(t for t in turns if t[0].package not in TORCH_FAMILY)
        ):
            wanted = min(options.per_pair, options.edges - tally["held"] - tally["WRONG"])
            if not wanted:
                break
            at, edges = next(drawn)
            versions = history.releases[at - 1 : at + 1]
            for name, *seen in zip(
                edges, *look_up(session, history.package, versions, [*edges]), strict=True
            ):
                result = (
                    "undecided"
                    if "?" in seen
                    else "held"
                    if seen == [*("NY" if edges[name] else "YN")]
                    else "WRONG"
                )
                print(
                    f"{result:<10}{history.package} {' '.join(versions)} {''.join(seen)} {name}", flush=True
                )
                tally[result] += 1
                if not (wanted := wanted - (result != "undecided")):
                    break
    print(f"{tally['held']} of {options.edges} held; {tally['undecided']} more could not be looked up.")
    sys.exit(tally["held"] < 0.97 * options.edges)


if __name__ == "__main__":
    main()
