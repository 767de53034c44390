"""Machines with GPUs, for tests on a machine without: `project.run(..., env=machine(gpu("T4")))`."""

import itertools
import json
import uuid
from pathlib import Path

from fixedin.gpus.builds import named_gpu

FOLDER = Path(__file__).parent / "fake_nvml"

_serial = itertools.count()


def gpu(name="T4", *, slices=None, **overrides):
    """One GPU. `slices` turns MIG on and lists its profiles, such as "1g.10gb"; a None leaves a gap.

    `error="GPU_IS_LOST"` fails every query about the GPU, and `handle_error` fails the request for it.
    """
    known = named_gpu(name)
    if slices is not None:
        slices = [
            {
                "uuid": _uuid("MIG"),
                "name": f"{known.model} MIG {profile}",
                "memory": 10 << 30,
                "position": position,
            }
            for position, profile in enumerate(slices)
            if profile
        ]
    usual = {"uuid": _uuid("GPU"), "name": known.model, "capability": known.capability, "memory": 16 << 30}
    return {**usual, "slices": slices, **overrides}


def machine(*gpus, driver="580.65.06", error=None):
    """The variables under which a subprocess finds these GPUs. `error` fails NVML's start."""
    return {
        "PYTHONPATH": str(FOLDER),
        "FAKE_NVML": json.dumps({"gpus": gpus, "driver": driver, "error": error}),
        "CUDA_VISIBLE_DEVICES": None,
    }


def _uuid(kind):
    return f"{kind}-{uuid.uuid5(uuid.NAMESPACE_OID, str(next(_serial)))}"
