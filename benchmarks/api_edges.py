"""Try random edges of the shipped API histories in real environments. Exits with 1 if under 97% hold.

python benchmarks/api_edges.py [--seed 1] [--edges 100] [--per-pair 4] [PACKAGE ...]

An edge is a module, name, member or parameter that one release has and the next lacks, or the reverse, while
its owner is in both. Packages take turns. For each turn an edge is drawn, and the others of that turn are
drawn from the same two releases, so that they share two environments. An edge that cannot be looked up on
both sides, as where a module needs TensorFlow, is counted apart and replaced.
"""

import argparse
import json
import os
import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from fixedin.api.facts import FIELDS, FUNCTION, ON_INSTANCE
from fixedin.api.history import History
from fixedin.api.library import ApiHistories
from fixedin.api.lookup import Access, Name, read
from fixedin.api.release_sets import ReleaseSet
from fixedin.catalogue.catalogue import open_catalogue
from fixedin.environments.request import LockRequest
from fixedin.model.failure import Signature as AnyFailure
from fixedin.model.settings import Settings
from fixedin.runner.prober import bare_trial
from fixedin.runner.session import Session, open_session
from fixedin.workspace.experiments import make_experiment

SPARE = 3  # edges looked up for each one that is wanted
# Each of these needs a torch of its own, so they are drawn from before torch 2, whose builds take 5 GB.
TORCH_FAMILY = {"torch": "1.13.1", "torchvision": "0.14.1", "torchaudio": "0.13.1"}
# The others share a Python, and a torch if they need one: the first whose date is after the release.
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


def stored_names(history: History) -> Iterator[tuple[Name, ReleaseSet, ReleaseSet]]:
    """Each module, name, member and changed parameter, with its releases and those of its owner."""
    for module in history.modules():
        if "." in module:
            parent = module.rpartition(".")[0]
            yield Name(module, access=Access.MODULE), history.span(module), history.span(parent)
        for key in history.names(module):
            if not key.replace(".", "").isidentifier():
                continue
            facts, path, span = history.facts(module, key), f"{module}.{key}", history.span(module, key)
            access = Access.INSTANCE if any(fact.value == ON_INSTANCE for fact in facts) else Access.ANY
            yield Name(path, access=access), span, history.span(module, key.rpartition(".")[0])
            keywords: dict[str, ReleaseSet] = defaultdict(ReleaseSet)
            for fact in facts:
                if len(facts) > 1 and fact.kind in (FUNCTION, FIELDS):
                    for word in fact.parameters.keywords:
                        keywords[word] |= fact.releases
            for word, releases in keywords.items():
                yield Name(path, word), releases, span


def candidates(history: History) -> dict[int, list[Name]]:
    """By the position of the later release: the names whose stored facts begin or end there."""
    last = history.releases.index(TORCH_FAMILY.get(history.package, history.releases[-1]))
    found = defaultdict(list)
    for name, span, owner in stored_names(history):
        for run in span.runs():
            for at in run:
                if at <= last and at - 1 in owner and at in owner:
                    found[at].append(name)
    return {at: sorted(found[at], key=str) for at in sorted(found)}


def pairs(
    histories: ApiHistories, history: History, dice: random.Random, size: int
) -> Iterator[tuple[int, dict]]:
    """Positions, each as likely as it has edges, with some edges and whether the later release has each."""
    left = candidates(history)
    while left:
        (at,) = dice.choices([*left], [*map(len, left.values())])
        names, edges = left.pop(at), {}
        for name in dice.sample(names, len(names)):
            lookup, both = read(histories, history, name), ReleaseSet.of(at - 1, at)
            if lookup.present & both and lookup.absent & both:
                edges[name] = at in lookup.present
            if len(edges) == size:
                break
        if edges:
            yield at, edges


def look_up(session: Session, history: History, versions: list[str], names: list[Name]) -> list[str]:
    """For each version a letter for each name: Y, N or ?."""
    package = history.package
    released = f"{session.sources.released(package, versions[-1]):%Y-%m}"
    _, python, torch = next(each for each in SHARED if released < each[0])
    shares = package not in TORCH_FAMILY and any(
        need.root == "torch" and not need.optional for need, _ in history.needs
    )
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
        lock = prober.lock(LockRequest(pins={package: version}, requirements=requirements, python=python))
        said = re.search("answers ([YN?]+)", prober.judge(lock, 1, f"{package} {version}").reason)
        answers.append(said[1] if said else "?" * len(names))
    return answers


def outcome(seen: str, later_has_it: bool) -> str:
    if "?" in seen:
        return "undecided"
    return "held" if seen == ("NY" if later_has_it else "YN") else "WRONG"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--edges", type=int, default=100)
    parser.add_argument("--per-pair", type=int, default=4)
    parser.add_argument("packages", nargs="*", help="by default, all that have a history")
    options = parser.parse_args()
    histories, tally = open_catalogue().histories, Counter[str]()
    turns = []
    for package in options.packages or histories.packages:
        history, dice = histories.of_package(package), random.Random(f"{options.seed} {package}")
        turns.append((history, pairs(histories, history, dice, options.per_pair * SPARE)))
    random.Random(options.seed).shuffle(turns)
    cache = os.environ.get("FIXEDIN_CACHE_DIR")
    settings = Settings(
        backend="venv",
        cache_dir=Path(cache) if cache else None,
        disk_budget=os.environ.get("FIXEDIN_DISK_BUDGET"),
    )
    with open_session(settings) as session:
        while turns and tally["held"] + tally["WRONG"] < options.edges:
            history, drawn = turns.pop(0)
            at, edges = next(drawn, (0, {}))
            if not edges:
                continue
            if history.package not in TORCH_FAMILY:
                turns.append((history, drawn))
            wanted = min(options.per_pair, options.edges - tally["held"] - tally["WRONG"])
            versions = history.releases[at - 1 : at + 1]
            for name, before, after in zip(
                edges, *look_up(session, history, versions, [*edges]), strict=True
            ):
                result = outcome(before + after, edges[name])
                print(
                    f"{result:<10}{history.package} {' '.join(versions)} {before}{after} {name}", flush=True
                )
                tally[result] += 1
                wanted -= result != "undecided"
                if not wanted:
                    break
    decided = tally["held"] + tally["WRONG"]
    print(f"{tally['held']} of {decided} held; {tally['undecided']} more could not be looked up.")
    sys.exit(tally["held"] < 0.97 * options.edges)


if __name__ == "__main__":
    main()
