"""torch.load refuses classes that it does not know, from torch 2.6.

python repro.py               load a checkpoint that holds its arguments: UnpicklingError
python repro.py --control     load one with tensors alone
python repro.py --workaround  allow the class first
"""

import argparse
import sys

import torch

checkpoint = {"weight": torch.ones(2)}
if "--control" not in sys.argv:
    checkpoint["args"] = argparse.Namespace(lr=0.1)
torch.save(checkpoint, "checkpoint.pt")

if "--workaround" in sys.argv:
    torch.serialization.add_safe_globals([argparse.Namespace])
assert torch.load("checkpoint.pt").keys() == checkpoint.keys()
print("ok")
