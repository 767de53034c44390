"""The real nvidia-ml-py, over a driver library that answers from FAKE_NVML. See support/nvml.py."""

import ctypes
import importlib.metadata
import importlib.util
import json
import os
import sys

_spec = importlib.util.spec_from_file_location(
    "pynvml", importlib.metadata.distribution("nvidia-ml-py").locate_file("pynvml.py")
)
nvml = sys.modules["pynvml"] = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(nvml)


def refuse(error):
    raise nvml.NVMLError(getattr(nvml, f"NVML_ERROR_{error}"))


class Library:
    """libnvidia-ml's functions, which fill in their arguments. Each returns 0, or raises its error code."""

    def __init__(self):
        self.machine = None
        self.devices = [None]  # a handle is a position in this list

    def __getattr__(self, symbol):
        function = getattr(type(self), symbol.removeprefix("nvml").removesuffix("_v2"))

        def call(*args):
            if self.machine is None and symbol != "nvmlInitWithFlags":
                refuse("UNINITIALIZED")
            function(self, *map(self.unwrap, args))
            return nvml.NVML_SUCCESS

        return call

    def unwrap(self, argument):
        if isinstance(argument, nvml.c_nvmlDevice_t):
            device = self.devices[ctypes.cast(argument, ctypes.c_void_p).value]
            if device.get("error"):
                refuse(device["error"])
            return device
        return getattr(argument, "_obj", argument)

    def hand_out(self, device, handle):
        if device.get("handle_error"):
            refuse(device["handle_error"])
        self.devices.append(device)
        ctypes.c_void_p.from_buffer(handle).value = len(self.devices) - 1

    def InitWithFlags(self, flags):
        machine = json.loads(os.environ["FAKE_NVML"])
        if machine["error"]:
            refuse(machine["error"])
        self.machine = machine

    def Shutdown(self):
        self.machine = None

    def SystemGetDriverVersion(self, text, size):
        text.value = self.machine["driver"].encode()

    def DeviceGetCount(self, count):
        count.value = len(self.machine["gpus"])

    def DeviceGetHandleByIndex(self, index, handle):
        self.hand_out(self.machine["gpus"][index.value], handle)

    def DeviceGetHandleByUUID(self, uuid, handle):
        found = [gpu for gpu in self.machine["gpus"] if gpu["uuid"].encode() == uuid.value]
        self.hand_out(found[0] if found else refuse("NOT_FOUND"), handle)

    def DeviceGetUUID(self, device, text, size):
        text.value = device["uuid"].encode()

    def DeviceGetName(self, device, text, size):
        text.value = device["name"].encode()

    def DeviceGetCudaComputeCapability(self, device, major, minor):
        major.value, minor.value = device.get("capability") or refuse("INVALID_ARGUMENT")

    def DeviceGetMemoryInfo(self, device, memory):
        memory.total = device["memory"] or refuse("NOT_SUPPORTED")
        memory.used = device.get("used", 0)

    def DeviceGetMigMode(self, device, current, pending):
        if device["capability"][0] < 8:
            refuse("NOT_SUPPORTED")
        current.value = pending.value = device["slices"] is not None

    def DeviceGetMaxMigDeviceCount(self, device, count):
        count.value = 7

    def DeviceGetMigDeviceHandleByIndex(self, device, index, handle):
        found = [part for part in device["slices"] if part["position"] == index.value]
        self.hand_out(found[0] if found else refuse("NOT_FOUND"), handle)

    def DeviceGetGpuInstanceId(self, device, number):
        number.value = device["position"] + 1

    def DeviceGetComputeInstanceId(self, device, number):
        number.value = 0


nvml.nvmlLib = Library()
