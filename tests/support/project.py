"""A temporary workspace, and the real command line run inside it."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import textwrap

import yaml

TIMEOUT = 900  # the first command on an engine also bootstraps the base image
# A developer's own settings must not reach a test.
OUTSIDE_SETTINGS = ("FIXEDIN_", "UV_", "PIP_", "GITHUB_", "FORCE_COLOR", "CUDA_VISIBLE_DEVICES")


class Project:
    """Starts with a matrix.yaml that declares nothing. `env` holds the variables of every command."""

    def __init__(self, folder, index_url):
        self.root = folder / "workspace"
        self.cache = folder / "cache"
        self.env = {
            "FIXEDIN_INDEX_URL": index_url,
            "FIXEDIN_TORCH_INDEX": index_url.replace("/simple/", "/whl"),
            "FIXEDIN_CACHE_DIR": str(self.cache),
            "FIXEDIN_BACKEND": "venv",
            "FIXEDIN_PYTHON": sys.executable,
            "FIXEDIN_SANDBOX": "off",
            "CUDA_VISIBLE_DEVICES": "",  # the same cells on a machine with a GPU
            "NO_PROXY": "127.0.0.1",
            "no_proxy": "127.0.0.1",
        }
        self._started = []
        self.write("matrix.yaml", "version: 1\n")

    def write(self, path, text):
        """Write a file below the root: text without its common indent, or bytes as they are."""
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())
        return file

    def set_matrix(self, packages, **keys):
        """Write matrix.yaml. `packages` maps a name to a specifier, a list of versions or its whole entry."""
        entries = {
            name: spec if isinstance(spec, dict) else {"versions": spec} for name, spec in packages.items()
        }
        return self.write("matrix.yaml", _dump({"version": 1, "packages": entries, **keys}))

    def add_bug(self, id, script, **keys):
        """Write repros/ID/ and return it. Spell the key `with` as `with_`."""
        keys = {key.removesuffix("_"): value for key, value in keys.items()}
        self.write(f"repros/{id}/repro.py", script)
        return self.write(f"repros/{id}/bug.yaml", _dump({"title": f"The bug {id}", **keys})).parent

    def start(self, *args, env=None, cwd=None, python=sys.executable, **popen):
        """Start fixedin in a process group of its own. A None in `env` unsets that variable."""
        inherited = {
            name: value for name, value in os.environ.items() if not name.startswith(OUTSIDE_SETTINGS)
        }
        variables = inherited | self.env | (env or {})
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = subprocess.Popen(
            [python, "-m", "fixedin", *map(str, args)],
            cwd=cwd or self.root,
            env={name: str(value) for name, value in variables.items() if value is not None},
            encoding="utf-8",
            start_new_session=True,
            **(streams | popen),
        )
        self._started.append(process)
        return process

    def run(self, *args, env=None, cwd=None, input="", timeout=TIMEOUT, **options):
        process = self.start(*args, env=env, cwd=cwd, stdin=subprocess.PIPE, **options)
        stdout, stderr = process.communicate(input, timeout)
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)

    def json(self, *args, code=0, **options):
        """Run with --json and return the object. The exit code must be `code`, unless that is None."""
        done = self.run(*args, "--json", **options)
        story = f"exit code {done.returncode}\n{done.stdout}\n{done.stderr}"
        assert code in (None, done.returncode), story
        assert done.stdout.strip(), story
        return json.loads(done.stdout)

    def close(self):
        """End whatever a failed test left running, giving it a moment to remove its containers."""
        for process in self._started:
            for ending in (signal.SIGINT, signal.SIGKILL):
                if process.poll() is None:
                    with contextlib.suppress(ProcessLookupError, subprocess.TimeoutExpired):
                        os.killpg(process.pid, ending)
                        process.wait(5)


def _dump(value):
    # Through JSON, so that tuples become plain lists.
    return yaml.safe_dump(json.loads(json.dumps(value)), sort_keys=False)
