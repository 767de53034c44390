"""torchvision 0.17 removed transforms.functional_tensor.

python repro.py               import rgb_to_grayscale from it: ModuleNotFoundError
python repro.py --control     import it from transforms.functional
python repro.py --workaround  register that module under the old name
"""

import sys

import torch
from torchvision.transforms import functional

if "--workaround" in sys.argv:
    sys.modules["torchvision.transforms.functional_tensor"] = functional
if "--control" in sys.argv:
    from torchvision.transforms.functional import rgb_to_grayscale
else:
    from torchvision.transforms.functional_tensor import rgb_to_grayscale

assert rgb_to_grayscale(torch.ones(3, 2, 2)).shape == (1, 2, 2)
print("ok")
