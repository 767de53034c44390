"""Count how many of the combined changes that `audit` offers for public dependency files run.

    python benchmarks/changes_run.py FOLDER [--clones DIR] [--ways changed,unchanged]

Each file of FILES is audited for Python 3.10. Where it leaves torch to the reader, the torch beside it is
added and held. The change is then written over the file's own requirements, as a user would, and the result
is installed and used as in sets_run.py. `unchanged` does the same with the file as it is. It needs git, the
index and about 12 GB in FOLDER, where the results are kept: a second run does only what is left.
"""

import argparse
import json
import subprocess
from pathlib import Path

from sets_run import PACKAGES, PYTHON, TORCHES, Trials
from timing import FIXEDIN

# A repository on GitHub, a commit, the file, and a torch if the file pins none.
FILES = (
    ("OpenLMLab/MOSS", "c810e0b", "requirements.txt", None),
    ("Picsart-AI-Research/Text2Video-Zero", "fd76734", "requirements.txt", None),
    ("THUDM/ChatGLM-6B", "401bf3a", "requirements.txt", "1.13.1"),
    ("eric-mitchell/direct-preference-optimization", "f8b8c0f", "requirements.txt", None),
    ("deepseek-ai/DeepSeek-Coder", "2f9fd85", "finetune/requirements.txt", None),
    ("TinyLLaVA/TinyLLaVA_Factory", "53f12c7", "pyproject.toml", None),
    ("haotian-liu/LLaVA", "c121f04", "pyproject.toml", None),
    ("FoundationVision/VAR", "78b9539", "requirements.txt", None),
    ("artidoro/qlora", "7f4e95a", "requirements.txt", "2.1.2"),
    ("dvlab-research/LongLoRA", "d4eb344", "requirements.txt", "2.1.2"),
    ("tatsu-lab/stanford_alpaca", "761dc5b", "requirements.txt", "2.1.2"),
    ("deepseek-ai/DeepSeek-V3", "9b4e978", "inference/requirements.txt", None),
    ("kohya-ss/sd-scripts", "48d368f", "requirements.txt", "2.4.1"),
    ("datalab-to/surya", "99c59b1", "pyproject.toml", "2.8.0"),
    ("m-bain/whisperX", "2cfd7b7", "pyproject.toml", None),
)
WAYS = ("changed", "unchanged")


def text_of(clones: Path, repository: str, commit: str, path: str) -> bytes:
    clone = clones / repository.replace("/", "+")
    if not clone.exists():
        address = f"https://github.com/{repository}"
        subprocess.run(
            ["git", "clone", "--quiet", "--bare", "--filter=blob:none", address, clone], check=True
        )
    return subprocess.check_output(["git", "--git-dir", clone, "show", f"{commit}:{path}"])


def audited(trials: Trials, file: Path, torch: str | None) -> dict:
    arguments = [file, "--python", PYTHON, "--json"]
    if torch:
        file.with_name("torch.txt").write_text(f"torch=={torch}\n")
        arguments += [file.with_name("torch.txt"), "--hold", "torch"]
    done = trials.run(*FIXEDIN, "audit", *arguments)
    if done.returncode not in (0, 1):
        raise SystemExit(done.stderr)
    return json.loads(done.stdout)


def requirements_of(answer: dict, change: dict | None) -> list[str]:
    """The file's own requirements, after a change or with none."""
    wanted = dict(answer["unpinned"])
    for name, version in (answer["versions"] | (change["change"] if change else {})).items():
        wanted[name] = f"=={version}"
    lines = []
    for name, specifier in wanted.items():
        extras = f"[{','.join(answer['extras'][name])}]" if name in answer["extras"] else ""
        if not (change and name in change["removes"]):
            lines.append(name + extras + specifier)
    return [*lines, *(change["pins"] if change else ())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--clones", type=Path, help="bare clones, each named OWNER+NAME")
    parser.add_argument("--ways", default=",".join(WAYS))
    parser.add_argument("--interpreter", default=PYTHON, help="a path, where uv finds no Python 3.10")
    parser.add_argument("--uv-cache", type=Path, help="one to keep, for the torch releases of sets_run.py")
    asked = parser.parse_args()
    folder, ways = asked.folder.resolve(), asked.ways.split(",")
    folder.mkdir(parents=True, exist_ok=True)
    kept = folder / "changes.json"
    results = json.loads(kept.read_text()) if kept.exists() else {}
    trials, usual = Trials(folder, asked.interpreter), Trials(folder, asked.interpreter, asked.uv_cache)
    for repository, commit, path, torch in FILES:
        file = folder / "files" / repository / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text_of(asked.clones or folder / "clones", repository, commit, path))
        answer = audited(trials, file, torch)
        used = [name for name in PACKAGES if name in answer["versions"] or name in answer["unpinned"]]
        own = results.setdefault(repository, {})
        for way in ways:
            change = answer["escape"] if way == "changed" else None
            requirements = requirements_of(answer, change)
            known = [each for each in own.values() if each["requirements"] == requirements]
            installer = usual if any(f"torch=={each}" in requirements for each in TORCHES) else trials
            failure = known[0]["failure"] if known else installer.failure(requirements, used)
            own[way] = {
                "requirements": requirements,
                "moves": change and change["change"],
                "failure": failure,
            }
            kept.write_text(json.dumps(results, indent=1))
            print(f"{way:<9} {repository} {own[way]['moves'] or ''}: {failure or 'runs'}", flush=True)
        if installer is trials:
            trials.free_disk()
    trials.free_disk()
    for way in ways:
        ran = sum(not own[way]["failure"] for own in results.values())
        print(f"{way}: {ran} of {len(results)} run")


if __name__ == "__main__":
    main()
