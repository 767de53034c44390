"""The GPUs that this process may use, through NVML."""

import os
import re
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from fixedin.model.gpus import Gpu


class GpuSurvey(Struct, frozen=True):
    """The usable GPUs, and what is wrong with any others."""

    gpus: list[Gpu]
    problems: list[str]  # why a GPU, or every GPU, was left out; empty on a machine with no driver


class _Device(Struct, frozen=True):
    """A physical GPU."""

    uuid: str  # empty if it could not be read
    gpus: list[Gpu]  # itself, its MIG slices, or nothing if it is unusable
    old_names: dict[str, Gpu] = {}  # slices as MIG-<GPU UUID>/<GPU instance>/<compute instance>


def find_gpus(environ: Mapping[str, str] = os.environ) -> list[Gpu]:
    return survey(environ).gpus


def survey(environ: Mapping[str, str] = os.environ) -> GpuSurvey:
    import pynvml

    problems: list[str] = []
    try:
        pynvml.nvmlInit()
        try:
            devices = _read_devices(pynvml, problems)
        finally:
            pynvml.nvmlShutdown()
    except pynvml.NVMLError as error:
        if error.value == pynvml.NVML_ERROR_LIBRARY_NOT_FOUND:
            return GpuSurvey([], [])
        return GpuSurvey(
            [], [f"The NVIDIA driver does not work: {error}. See `nvidia-smi`; an update needs a reboot."]
        )

    visible = environ.get("CUDA_VISIBLE_DEVICES")
    if visible is None:
        return GpuSurvey([gpu for device in devices for gpu in device.gpus], problems)
    kinds = {gpu.model.partition(" MIG")[0] for device in devices for gpu in device.gpus}
    if len(kinds) > 1 and re.match(r"\s*\d", visible) and environ.get("CUDA_DEVICE_ORDER") != "PCI_BUS_ID":
        # CUDA puts the fastest first by a rule that it does not publish.
        problems.append(
            "The numbers in CUDA_VISIBLE_DEVICES were read in nvidia-smi's order, which for unlike GPUs "
            "may not be CUDA's. Use UUIDs, or set CUDA_DEVICE_ORDER=PCI_BUS_ID."
        )
    return GpuSurvey(_select(devices, visible, problems), problems)


def share_in_use(gpus: Sequence[Gpu]) -> float | None:
    """How much of the fullest of these GPUs' memory is taken now. None where the driver does not say."""
    import pynvml

    shares = []
    try:
        pynvml.nvmlInit()
        try:
            for gpu in gpus:
                memory = pynvml.nvmlDeviceGetMemoryInfo(pynvml.nvmlDeviceGetHandleByUUID(gpu.uuid))
                shares.append(float(memory.used / memory.total))
        finally:
            pynvml.nvmlShutdown()
    except pynvml.NVMLError:
        return None
    return max(shares)


def _read_devices(nvml: Any, problems: list[str]) -> list[_Device]:
    driver = nvml.nvmlSystemGetDriverVersion()
    devices = []
    for index in range(nvml.nvmlDeviceGetCount()):
        uuid = ""
        try:
            handle = nvml.nvmlDeviceGetHandleByIndex(index)
            uuid = nvml.nvmlDeviceGetUUID(handle)
            device = _read_device(nvml, handle, uuid, driver)
            if not device.gpus:
                problems.append(
                    f"GPU {index} is in MIG mode but has no slices. Make some with `nvidia-smi mig`."
                )
        except nvml.NVMLError as error:
            problems.append(f"GPU {index} is left out: {error}.")
            if error.value == nvml.NVML_ERROR_NO_PERMISSION:
                continue  # another job's GPU, which CUDA does not number
            device = _Device(uuid, [])
        devices.append(device)
    return _numbered(devices)


def _numbered(devices: list[_Device]) -> list[_Device]:
    """Give the GPUs CUDA's numbers, which are certain only where every GPU is whole and works."""
    if not all(len(device.gpus) == 1 and not device.gpus[0].mig for device in devices):
        return devices
    return [_Device(device.uuid, [replace(device.gpus[0], number=at)]) for at, device in enumerate(devices)]


def _read_device(nvml: Any, handle: Any, uuid: str, driver: str) -> _Device:
    model = nvml.nvmlDeviceGetName(handle)
    capability = nvml.nvmlDeviceGetCudaComputeCapability(handle)  # a slice does not answer this

    def gpu(handle: Any, model: str, mig: bool) -> Gpu:
        # GPUs that share the host's memory do not say how much they have.
        memory = _unless(nvml, nvml.nvmlDeviceGetMemoryInfo, handle)
        return Gpu(
            uuid=nvml.nvmlDeviceGetUUID(handle),
            model=model,
            capability=capability,
            driver=driver,
            memory=memory.total if memory else 0,
            mig=mig,
        )

    modes = _unless(nvml, nvml.nvmlDeviceGetMigMode, handle)  # now, and after the next reset
    if not modes or modes[0] != nvml.NVML_DEVICE_MIG_ENABLE:
        return _Device(uuid, [gpu(handle, model, mig=False)])
    slices = {}
    for position in range(nvml.nvmlDeviceGetMaxMigDeviceCount(handle)):
        part = _unless(nvml, nvml.nvmlDeviceGetMigDeviceHandleByIndex, handle, position)
        if part is not None:
            name = _unless(nvml, nvml.nvmlDeviceGetName, part) or model
            place = f"{nvml.nvmlDeviceGetGpuInstanceId(part)}/{nvml.nvmlDeviceGetComputeInstanceId(part)}"
            slices[f"MIG-{uuid}/{place}"] = gpu(part, name if "MIG" in name else f"{model} MIG", mig=True)
    return _Device(uuid, list(slices.values()), slices)


def _unless(nvml: Any, query: Any, *args: object) -> Any:
    """The query's answer, or None where it does not apply to this GPU, driver or user."""
    try:
        return query(*args)
    except nvml.NVMLError as error:
        if error.value in (
            nvml.NVML_ERROR_NOT_SUPPORTED,
            nvml.NVML_ERROR_FUNCTION_NOT_FOUND,
            nvml.NVML_ERROR_NOT_FOUND,
            nvml.NVML_ERROR_NO_PERMISSION,
        ):
            return None
        raise


def _select(devices: Sequence[_Device], visible: str, problems: list[str]) -> list[Gpu]:
    """Read CUDA_VISIBLE_DEVICES as CUDA does: the first invalid entry ends it, and a repeat voids it."""
    chosen: list[Gpu] = []
    for entry in map(str.strip, visible.split(",")):
        gpus = _named(devices, entry)
        if gpus is None:
            if not chosen and devices:
                problems.append(f"CUDA_VISIBLE_DEVICES={visible!r} hides every GPU. Unset it to use them.")
            elif entry and devices:
                problems.append(f"CUDA_VISIBLE_DEVICES ends at {entry!r}, which does not name one GPU.")
            break
        if any(gpu in chosen for gpu in gpus):
            problems.append(f"CUDA_VISIBLE_DEVICES repeats {entry!r}, so CUDA shows no GPU at all.")
            return []
        chosen += gpus
    return chosen


def _named(devices: Sequence[_Device], entry: str) -> list[Gpu] | None:
    """The usable GPUs under one entry; None if it is invalid. A GPU in MIG mode stands for its slices."""
    if number := re.match(r"\+?\d+", entry):
        return devices[int(number[0])].gpus if int(number[0]) < len(devices) else None
    matches = []
    for device in devices:
        if entry in device.old_names:
            return [device.old_names[entry]]
        if entry.startswith("GPU-") and device.uuid.lower().startswith(entry.lower()):
            matches.append(device.gpus)
        if entry.startswith("MIG-"):
            matches += [[gpu] for gpu in device.gpus if gpu.uuid.lower().startswith(entry.lower())]
    return matches[0] if len(matches) == 1 else None
