"""What every backend gives an attempt, and takes out of its output. Pure."""

from collections.abc import Mapping, Sequence

from fixedin.backends.protocol import Attempt

SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin"
FOLDERS = ("work", "home", "tmp")


def variables(attempt: Attempt, root: str, environment: str, extra: Mapping[str, str]) -> dict[str, str]:
    """`root` holds FOLDERS. A PATH in `extra` comes after the environment's own."""
    common = {
        "HOME": f"{root}/home",
        "TMPDIR": f"{root}/tmp",
        "USER": "fixedin",  # with no passwd entry, getpass.getuser() fails without it
        "LOGNAME": "fixedin",
        "LANG": "C.UTF-8",
        "VIRTUAL_ENV": environment,
        "PYTHONUNBUFFERED": "1",
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONFAULTHANDLER": "1",
        "OMP_WAIT_POLICY": "PASSIVE",  # cells share cores, and spinning threads would starve each other
        "GLIBC_TUNABLES": "glibc.rtld.execstack=2",  # torch 1.10 to 1.12 need it from glibc 2.41
        "TORCH_EXTENSIONS_DIR": f"{root}/home/torch-extensions",
    }
    path = ":".join(filter(None, [f"{environment}/bin", extra.get("PATH"), SYSTEM_PATH]))
    # Last, so that no bug can reach for GPUs that it was not given.
    gpus = {"CUDA_VISIBLE_DEVICES": ",".join(gpu.visible_as for gpu in attempt.gpus)}
    if any(gpu.alias for gpu in attempt.gpus):
        gpus["CUDA_DEVICE_ORDER"] = "PCI_BUS_ID"
    return {**common, **extra, "PATH": path, **attempt.env, **gpus}


def anonymous(output: str, root: str, places: Sequence[tuple[str, str]]) -> str:
    """Replace this attempt's paths with names that are the same everywhere."""
    own = [(f"{root}/work/", ""), (f"{root}/work", "."), (f"{root}/home", "~"), (root, "<attempt>")]
    for path, name in (*own, *places):
        output = output.replace(path, name)
    return output


def mode_of(content: bytes) -> int:
    return 0o755 if content.startswith((b"#!", b"\x7fELF")) else 0o644
