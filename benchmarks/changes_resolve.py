"""Count how many of the changes that `audit` offers can be installed.

    python benchmarks/changes_resolve.py FOLDER [--resolve] [--stacks-only]

Thirty stacks are made by resolving common requirement sets as of dates from 2021 on, and are kept in FOLDER.
Each change that `audit` offers for one, the combined one and each finding's own, is written over its pins.
uv then resolves the whole file, with no help from fixedin. Needs the index.
"""

import argparse
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from uv import find_uv_bin

from fixedin.environments.index_urls import configured_index

SETS = {
    "vision": "torch torchvision timm pillow tensorboard",
    "trainer": "torch transformers accelerate datasets",
    "deepspeed": "torch transformers accelerate deepspeed",
    "finetune": "torch transformers accelerate peft trl datasets bitsandbytes",
    "lightning": "torch pytorch-lightning torchmetrics scikit-learn pandas matplotlib",
    "equivariant": "torch e3nn ase scipy",
    "diffusion": "torch torchvision diffusers transformers accelerate xformers",
    "speech": "torch torchaudio transformers librosa",
    "embeddings": "sentence-transformers fastapi",
}
# A date, the Python of its time, and the sets that were in use then.
DATES = (
    ("2021-08-01", "3.8", "vision lightning equivariant"),
    ("2022-02-01", "3.9", "trainer speech"),
    ("2022-08-01", "3.9", "vision equivariant lightning"),
    ("2023-02-01", "3.10", "deepspeed embeddings"),
    ("2023-08-01", "3.10", "finetune diffusion equivariant"),
    ("2024-02-01", "3.10", "deepspeed finetune speech"),
    ("2024-08-01", "3.11", "finetune diffusion lightning"),
    ("2025-02-01", "3.11", "deepspeed vision embeddings"),
    ("2025-08-01", "3.12", "finetune equivariant speech"),
    ("2026-03-01", "3.12", "deepspeed diffusion"),
    ("2026-07-01", "3.12", "trainer lightning"),
    ("2026-12-20", "3.12", "finetune"),
)


def compile_with_uv(lines, python, *options):
    command = [find_uv_bin(), "pip", "compile", "-", "--no-config", "--no-header", "--no-annotate", "--quiet"]
    command += ["--python-version", python, "--python-platform", "x86_64-manylinux_2_36", "--system-certs"]
    command += ["--python", sys.executable, *options]
    command += ["--default-index", index] if (index := configured_index()) else []

    def run(*more):
        return subprocess.run([*command, *more], input="\n".join(lines), capture_output=True, text=True)

    # What resolves from uv's cache needs no further word from the index.
    cached = None if options else run("--offline")
    return cached if cached and cached.returncode == 0 else run()


def stack(folder, date, python, name):
    file = folder / f"{date}-{name}.txt"
    if not file.exists():
        made = compile_with_uv(SETS[name].split(), python, "--exclude-newer", date)
        if made.returncode:
            sys.exit(f"{file.stem}: {made.stderr}")
        file.write_text(made.stdout)
    return file, python


def offered(file, python, *options):
    """The combined change first."""
    command = [sys.executable, "-m", "fixedin", "audit", file, "--json", "--python", python, *options]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode not in (0, 1):
        sys.exit(f"{file.stem}: {done.stderr}")
    answer = json.loads(done.stdout)
    changes = filter(None, [answer["escape"], *(each["least_change"] for each in answer["findings"])])
    return list({json.dumps(each["change"], sort_keys=True): each for each in changes}.values())


def applied(file, change):
    pins = dict(line.split("==") for line in file.read_text().split()) | change["change"]
    return [
        *(f"{name}=={version}" for name, version in pins.items() if name not in change["removes"]),
        *change["pins"],
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--resolve", action="store_true", help="pass --resolve to audit")
    parser.add_argument("--stacks-only", action="store_true", help="only make the stacks")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    pool = ThreadPoolExecutor(6)  # most of the time goes to waiting for the index
    wanted = [(date, python, name) for date, python, names in DATES for name in names.split()]
    every = list(pool.map(lambda each: stack(arguments.folder, *each), wanted))
    if arguments.stacks_only:
        return

    def check(each):
        file, python = each
        changes = offered(file, python, *["--resolve"] * arguments.resolve)
        return file, changes, [compile_with_uv(applied(file, change), python) for change in changes]

    counts = []
    for file, changes, outcomes in pool.map(check, every):
        problems = [" ".join(each.stderr.split()) for each in outcomes if each.returncode]
        counts.append((len(changes) - len(problems), len(changes)))
        print(f"{file.stem}: {counts[-1][0]} of {len(changes)} resolve", flush=True)
        for problem in dict.fromkeys(problems):
            print(f"    {problem[:300]}")
        if changes:
            file.with_suffix(".changed").write_text("\n".join(applied(file, changes[0])) + "\n")
    good, total = map(sum, zip(*counts, strict=True))
    whole, unchanged = sum(a == b for a, b in counts), sum(b == 0 for _, b in counts)
    print(f"{good} of {total} changes resolve: all of them in {whole} of {len(counts)} stacks.")
    print(f"For {unchanged} of those stacks no change was offered.")


if __name__ == "__main__":
    main()
