"""A bare repository in place of GitHub, with a workspace and its workflows pushed to it."""

import os
import subprocess
import sys
from pathlib import Path

import yaml

from support.project import OUTSIDE_SETTINGS

# The real nox and the workspace's own noxfile, without the minutes that installing them takes.
PYTHON = f"""#!/bin/sh
[ "$1" = x.py ] && [ -f x.py ] && shift && exec "{sys.executable}" -m nox --no-venv "$@"
"""


class GitHub:
    """Checks out a bare repository, and runs a job's `run` steps there."""

    def __init__(self, project, folder):
        self.folder, self.bare = folder, folder / "origin.git"
        (folder / "bin").mkdir()
        (folder / "bin/python3").write_text(PYTHON)
        (folder / "bin/python3").chmod(0o755)
        outside = (*OUTSIDE_SETTINGS, "GIT_")
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(outside)} | project.env
        self.env |= {
            "PATH": os.pathsep.join(
                [str(folder / "bin"), str(Path(sys.executable).parent), os.environ["PATH"]]
            ),
            "GITHUB_REF": "refs/heads/main",
            "GITHUB_STEP_SUMMARY": str(folder / "summary.md"),
            "RUNNER_TEMP": str(folder),
            "GIT_CONFIG_GLOBAL": os.devnull,
        }
        project.json("init", "--ci", "github")
        self.git(folder, "init", "--bare", "--initial-branch=main", self.bare)
        self.git(project.root, "init", "--initial-branch=main")
        self.push(project.root)

    def git(self, where, *arguments):
        command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", *arguments]
        return subprocess.run(
            command, cwd=where, env=self.env, check=True, capture_output=True, text=True
        ).stdout

    def commit(self, where):
        self.git(where, "add", "--all")
        self.git(where, "commit", "--message=change")

    def push(self, where):
        self.commit(where)
        self.git(where, "push", self.bare, "main")

    def check_out(self, name):
        self.git(self.folder, "clone", "--depth=1", self.bare.as_uri(), name)
        return self.folder / name

    def run(self, where, workflow, job, **env):
        """The exit code of each step."""
        steps = yaml.safe_load((where / f".github/workflows/{workflow}.yml").read_text())["jobs"][job][
            "steps"
        ]
        variables = {name: value for name, value in (self.env | env).items() if value is not None}
        scripts = [step["run"] for step in steps if "run" in step]
        return [subprocess.run(["bash", "-e", "-c", s], cwd=where, env=variables).returncode for s in scripts]
