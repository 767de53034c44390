"""Ask the CUDA driver for its GPUs, with no torch. Succeeds where it shows exactly one."""

import ctypes
import sys

try:
    driver = ctypes.CDLL("libcuda.so.1")
except OSError as error:
    sys.exit(f"the driver's library cannot be loaded: {error}")

count = ctypes.c_int()
code = driver.cuInit(0) or driver.cuDeviceGetCount(ctypes.byref(count))
if code:
    sys.exit(f"the driver does not start: CUDA error {code}")
if count.value != 1:
    sys.exit(f"the driver shows {count.value} GPUs in place of the one that was given")
print("the driver shows the one GPU that was given")
