"""torch before 2.2 has no float16 matrix product on the CPU.

python repro.py            run a float16 linear layer: RuntimeError
python repro.py --control  turn it into float32 first
"""

import sys

import torch

layer = torch.nn.Linear(4, 1).half()
torch.nn.init.ones_(layer.weight)
torch.nn.init.zeros_(layer.bias)
if "--control" in sys.argv:
    layer = layer.float()
assert layer(torch.ones(1, 4, dtype=layer.weight.dtype)).item() == 4
print("ok")
