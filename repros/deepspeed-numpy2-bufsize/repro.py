"""deepspeed imports a constant that numpy 2 removed.

python repro.py               import torch and numpy, then deepspeed: ImportError
python repro.py --control     import torch and numpy alone
python repro.py --workaround  give numpy the constant back
"""

import sys

import numpy
import torch

assert torch.from_numpy(numpy.ones(1)).item() == 1
if "--workaround" in sys.argv:
    numpy.BUFSIZE = 8192
if "--control" not in sys.argv:
    import deepspeed

    assert callable(deepspeed.initialize)
print("ok")
