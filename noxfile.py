"""The front door. Arguments after `--` go to the command: `nox -s matrix -- --profile quick`."""

import hashlib
import os
import sys
from pathlib import Path

import nox

nox.needs_version = ">=2025.2.9"
nox.options.default_venv_backend = "uv|venv"
nox.options.reuse_venv = "yes"
nox.options.sessions = ["lint", "tests"]


def install(session: nox.Session, *groups: str) -> None:
    """Install the checkout and these dependency groups, unless the environment has them already."""
    wanted = nox.project.dependency_groups(nox.project.load_toml("pyproject.toml"), *groups)
    stamp = Path(session.virtualenv.location, "installed")
    state = hashlib.sha256(Path("pyproject.toml").read_bytes() + bytes(Path.cwd())).hexdigest()
    if not stamp.exists() or stamp.read_text() != state:
        session.install("-e", ".", *wanted, env={"UV_SYSTEM_CERTS": "1", "UV_COMPILE_BYTECODE": "1"})
        stamp.write_text(state)


def fixedin(session: nox.Session, *arguments: str) -> None:
    if session.venv_backend == "none":
        # With --no-venv nothing is installed, so this works offline wherever the dependencies are.
        path = os.pathsep.join(filter(None, [str(Path("src").resolve()), os.environ.get("PYTHONPATH")]))
        session.run(sys.executable, "-m", "fixedin", *arguments, *session.posargs, env={"PYTHONPATH": path})
        return
    install(session)
    # The session's own environment is not the one that `--backend current` or `audit` should look at.
    outer = {name: os.environ.get(name) for name in ("VIRTUAL_ENV", "CONDA_PREFIX")}
    session.run("fixedin", *arguments, *session.posargs, env=outer)


@nox.session
def matrix(session: nox.Session) -> None:
    """Run the matrix and rewrite the tables in results/."""
    fixedin(session, "run")


@nox.session
def images(session: nox.Session) -> None:
    """Build the images, and with --push, push them."""
    fixedin(session, "build")


@nox.session
def bisect(session: nox.Session) -> None:
    """Find the releases that have a failure."""
    fixedin(session, "bisect")


@nox.session
def watch(session: nox.Session) -> None:
    """Run what new releases call for, and report what changed."""
    fixedin(session, "watch")


@nox.session(name="fixedin")
def any_command(session: nox.Session) -> None:
    """Any other command: `nox -s fixedin -- show BUG`."""
    fixedin(session)


@nox.session
def cases(session: nox.Session) -> None:
    """Bisect real public bugs, and compare with their known answers."""
    install(session)
    session.run("python", "benchmarks/cases.py", *session.posargs)


@nox.session
def cluster(session: nox.Session) -> None:
    """Run cells on a private two-node Slurm, losing one node midway."""
    install(session, "test")
    session.run(
        "pytest",
        "tests/cluster",
        "tests/watch/test_on_slurm.py",
        "--capture=no",
        "--long",
        *session.posargs,
        env={"FIXEDIN_TEST_CLUSTER": "1"},
    )


@nox.session
def rig(session: nox.Session) -> None:
    """Hand a stub GPU driver to cells on each engine, and run the workflows under act. It takes root."""
    install(session, "test")
    tools = Path(session.cache_dir, "rig-tools")
    if not (tools / "bin/act").exists():
        session.run("python", ".ci/conda_install.py", str(tools), "act", "podman")
    env = {"FIXEDIN_TEST_RIG": "1", "PATH": f"{os.environ['PATH']}{os.pathsep}{tools.resolve()}/bin"}
    session.run("pytest", "tests/rig", *session.posargs, env=env)


@nox.session
def toolchain(session: nox.Session) -> None:
    """Compile a CUDA extension inside an image. It takes Docker and 15 GB, but no GPU."""
    install(session, "test")
    wanted = ["tests/runner/test_real.py", "-k", "toolchain"]
    session.run("pytest", *wanted, *session.posargs, env={"FIXEDIN_TEST_TOOLCHAIN": "1"})


@nox.session
def benchmark(session: nox.Session) -> None:
    """Time fixedin against its peers."""
    install(session, "benchmark")
    session.run("python", "benchmarks/matrix_speed.py", *session.posargs)
    session.run("python", "benchmarks/rows.py", *session.posargs)


@nox.session
def gpu(session: nox.Session) -> None:
    """The acceptance run for a machine with a GPU: the kernel check, and every real trigger that fits."""
    fixedin(session, "run", "--profile", "gpu", "--device", "gpu", "--require-gpu", "--force")


@nox.session
def site(session: nox.Session) -> None:
    """Build the static site in site/."""
    fixedin(session, "report", "--site", "site")


@nox.session
def lint(session: nox.Session) -> None:
    """Check style and types, and that the tables match the records."""
    install(session, "lint")
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("mypy")
    session.run("lint-imports")
    session.run("fixedin", "report", "--check")


def pytest(session: nox.Session, *arguments: str) -> None:
    install(session, "test")
    # One more than the cores, since many tests wait for a timeout, a download or an engine.
    parallel = [f"--numprocesses={(os.cpu_count() or 1) + 1}", "--dist=loadgroup"]
    # The tests start fixedin hundreds of times, and should not compile it each time.
    session.run("pytest", *parallel, *arguments, *session.posargs, env={"PYTHONDONTWRITEBYTECODE": None})


@nox.session
def tests(session: nox.Session) -> None:
    """Run the tests. Add `-- --cov` to measure their coverage."""
    pytest(session)


@nox.session
def long(session: nox.Session) -> None:
    """Run the few tests that each need a base image, a torch or a row of real releases of their own."""
    pytest(session, "-m", "long", "--long")


@nox.session
def fast(session: nox.Session) -> None:
    """Run the tests that need no network, engine or browser."""
    pytest(session, "-m", "not slow")
