"""The real evaluator on a virtual environment whose packages a test writes, with no index or command line."""

import sys
import textwrap
from contextlib import ExitStack
from pathlib import Path

from fixedin.backends.host import HostEnvironment, HostInstallation
from fixedin.environments import layout
from fixedin.environments.interpreters import Interpreter
from fixedin.environments.metadata_cache import MetadataCache
from fixedin.environments.scratch import Scratch
from fixedin.gpus.pool import Pool
from fixedin.model.failure import Signature
from fixedin.model.lockfile import Lock
from fixedin.model.workspace import Check
from fixedin.runner import commands
from fixedin.runner.evaluator import Evaluator
from fixedin.runner.trials import Trial
from fixedin.sandbox.choice import Sandbox
from fixedin.workspace.experiments import make_experiment
from support.sandboxes import no_download

SIGNATURE = Signature(exception="ValueError", message="jammed")
PYTHON = "{}.{}".format(*sys.version_info)


class Bench:
    """A backend with one environment."""

    name = identity = "venv"

    def __init__(self, root, python=sys._base_executable, minor=PYTHON, sandbox="auto"):
        self._minor = minor
        self.root, self.folder = root, root / "env"
        self.folder.mkdir()
        layout.materialise(layout.skeleton(minor, str(Path(python).resolve())), self.folder)
        self._lifetime = ExitStack()
        self.sandbox = Sandbox(sandbox, no_download)
        installation = HostInstallation(
            folder=self.folder, needs=tuple(Interpreter(minor, Path(python).resolve()).folders)
        )
        self._environment = HostEnvironment(
            self.sandbox, Scratch(root / "cache", self._lifetime), installation
        )

    def open(self, holds, lock, *, toolchain=False):
        return self._environment

    def install(self, path, source):
        file = self.folder / f"lib/python{self._minor}/site-packages" / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(textwrap.dedent(source))

    def run(self, script, **fields):
        experiment = _experiment(script, fields)
        return self._environment.run(commands.for_experiment(experiment, experiment.args, ()))

    def judge(self, script, gadget="", check=None, **fields):
        """`gadget` is the source of the package, and `fields` are the experiment's."""
        self.install("gadget.py", gadget)
        checks = () if check is None else (Check(name="own", source=check.encode()),)
        lock = Lock(python=self._minor, platform="linux-x86_64", requirements=())
        evaluator = Evaluator(self, Pool((), self.root / "gpus"), MetadataCache(self.root / "cache"))
        return evaluator.judge(Trial(experiment=_experiment(script, fields), lock=lock, checks=checks))


def _experiment(script, fields):
    files = {"repro.py": textwrap.dedent(script).encode()}
    return make_experiment(files=files, **{"signature": SIGNATURE} | fields)
