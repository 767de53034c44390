"""Count the old projects that run with what `recommend --project` prints, beside `uv --exclude-newer`.

    python benchmarks/old_projects.py FOLDER --python PYTHON3.10 [--ways today,dated,fixedin,verify]

Each project of old_projects.toml is unpacked into FOLDER with no git history, and a release with its declared
dependencies as requirements.txt. Each way gives requirements, with torch held. An environment is made to hold
exactly what uv resolves them to, and the project's `code` must run there. Needs the index, and GitHub or
`--mirrors`. It builds and runs other people's code. Outcomes are kept in FOLDER, so it can be resumed.

    today    the project's requirements, without its own pins of torch
    dated    the same, as of the project's day, but for torch's packages, torchvision and torchaudio
    fixedin  recommend --project . --relax
    verify   the same with --verify
"""

import argparse
import email
import json
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

from timing import ENV, FIXEDIN
from uv import find_uv_bin

from fixedin.environments.index_urls import configured_index

WAYS = ("today", "fixedin", "dated", "verify")
WANTED = 30
WHEELS_FOR_PYTHON = "2022-04-01"  # before this, much has no wheel for Python 3.10
TORCHVISION = {"2.1.2": "0.16.2", "2.4.1": "0.19.1", "2.8.0": "0.23.0"}
# Compiling an old release of one of these takes many minutes, and seldom works on a later Python.
WHEELS_ONLY = "numpy,scipy,pandas,scikit-learn,tokenizers,pyarrow,matplotlib,grpcio,opencv-python,llvmlite"
LEFT_OUT = re.compile(r"(torch|torchvision|torchaudio)\b(?!-)|-f |.*git\+")


class Failed(Exception):
    pass


def run(*command, cwd=None, stdin=None):
    env = ENV | {"HF_HUB_OFFLINE": "1"}
    if index := configured_index():
        env["UV_DEFAULT_INDEX"] = index
    try:
        done = subprocess.run(command, cwd=cwd, env=env, input=stdin, capture_output=True, timeout=3000)
    except subprocess.TimeoutExpired:
        raise Failed("timed out") from None
    if done.returncode:
        raise Failed(" ".join(done.stderr.decode(errors="replace").split())[-400:])
    return done.stdout


def uv(*arguments, stdin=None):
    return run(find_uv_bin(), "--no-config", "--quiet", *arguments, stdin=stdin)


def unpack(project, folder, options):
    if "release" in project:
        uv("pip", "install", "--python", options.python, "--no-deps", "--target", folder, project["release"])
        (about,) = folder.glob("*.dist-info")
        lines = email.message_from_bytes((about / "METADATA").read_bytes()).get_all("Requires-Dist", [])
        declared = [line for line in lines if "extra" not in line.partition(";")[2]]
        (folder / "requirements.txt").write_text("\n".join(declared) + "\n")
        shutil.rmtree(about)
        shutil.rmtree(folder / "bin", ignore_errors=True)
        return
    clone = (options.mirrors or options.folder) / project["repository"].replace("/", "+") / "repo"
    if not clone.exists():
        run("git", "clone", "--bare", f"https://github.com/{project['repository']}", clone)
    run("git", "-C", clone, "cat-file", "-e", project["commit"])
    listed = run("git", "-C", clone, "ls-tree", "-r", "--name-only", project["commit"]).decode()
    for name in listed.splitlines():
        if re.search(r"\.(py|ipynb|txt|toml|cfg|ya?ml|md)$|LICENSE", name):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shown = subprocess.run(
                ["git", "-C", clone, "show", f"{project['commit']}:{name}"], capture_output=True
            )
            (folder / name).write_bytes(shown.stdout)


def compiled(lines, options, *more):
    command = ["pip", "compile", "-", "--python", options.python, "--no-header", "--no-annotate"]
    return uv(*command, "--only-binary", WHEELS_ONLY, *more, stdin="\n".join(lines).encode()).decode().split()


def own_requirements(project, folder):
    file = folder / "requirements.txt"
    lines = [f"torch=={project['torch']}"]
    for line in file.read_text().splitlines() if file.exists() else ():
        found = LEFT_OUT.match(line)
        if not found:
            lines.append(line)
        elif found[1]:
            lines.append(found[1])
    return lines


def pins(way, project, folder, options):
    torch = project["torch"]
    if way == "today":
        return compiled(own_requirements(project, folder), options)
    if way == "dated":
        family = [f"torchvision=={TORCHVISION[torch]}", f"torchaudio=={torch}"]
        constraints = options.folder / "constraints.txt"
        constraints.write_text("\n".join(family))
        names = [pin.partition("==")[0] for pin in compiled([f"torch=={torch}"], options) + family]
        exempt = [f"--exclude-newer-package={name}=false" for name in names]
        dated = [
            "--exclude-newer",
            max(project["day"], WHEELS_FOR_PYTHON),
            "--constraints",
            constraints,
            *exempt,
        ]
        return compiled(own_requirements(project, folder), options, *dated)
    command = ["recommend", "--project", ".", "--relax", "--python", "3.10", "--hold", f"torch=={torch}"]
    if way == "verify":
        # Its exit code is 1 if any module does not load, and only those that `code` imports count here.
        done = subprocess.run(
            [*FIXEDIN, *command, "--verify", "--json"], cwd=folder, env=ENV, capture_output=True
        )
        answer = json.loads(done.stdout or "{}")
        if not answer.get("requirements"):
            raise Failed(" ".join(done.stderr.decode().split())[-400:])
    else:
        answer = json.loads(run(*FIXEDIN, *command, "--json", cwd=folder))
    return compiled(answer["requirements"], options)


def outcome(way, project, folder, options, ran):
    """One environment serves each torch, so that torch is compiled to bytecode once."""
    environment = options.folder / f"torch-{project['torch']}"
    try:
        chosen = "\n".join(pins(way, project, folder, options))
        if chosen in ran:
            return "works"
        if not environment.exists():
            uv("venv", "--python", options.python, environment)
        uv("pip", "sync", "--python", environment, "-", stdin=chosen.encode())
        run(environment / "bin" / "python", "-c", project["code"], cwd=folder)
    except Failed as failure:
        return str(failure)
    ran.add(chosen)
    return "works"


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=lambda text: Path(text).resolve())
    parser.add_argument("--python", required=True, help="the path of a Python 3.10")
    parser.add_argument("--ways", default=",".join(WAYS))
    parser.add_argument("--torch", default=",".join(TORCHVISION), help="only the projects of these releases")
    parser.add_argument("--list", type=Path, default=Path(__file__).with_suffix(".toml"))
    parser.add_argument("--mirrors", type=Path, help="holds a clone of each repository, as OWNER+NAME/repo")
    options = parser.parse_args()
    failing = {}
    for project in tomllib.loads(options.list.read_text())["project"]:
        if project["torch"] not in options.torch:
            continue
        name = re.sub(r"==|/", "-", project.get("release") or project["repository"])
        folder = options.folder / "projects" / name
        if not folder.exists():
            unpack(project, folder, options)
        found, ran = {}, set()
        for way in WAYS:
            file = options.folder / way / name
            if way in options.ways and not file.exists() and found.get("today") != "works":
                file.parent.mkdir(exist_ok=True)
                file.write_text(outcome(way, project, folder, options, ran))
            if file.exists():
                found[way] = file.read_text()
                print(f"{name:<45} {way:<8} {found[way][-150:]}", flush=True)
        if found.get("today") != "works":
            failing[name] = found
        if len(failing) == WANTED:
            break
    can_run = [found for found in failing.values() if "works" in found.values()]
    print(f"{len(failing)} fail today, and some way ran {len(can_run)} of them:")
    for way in WAYS[1:]:
        tried = [found[way] for found in failing.values() if way in found]
        print(f"  {way}: {tried.count('works')} of {len(tried)} tried")


if __name__ == "__main__":
    main()
