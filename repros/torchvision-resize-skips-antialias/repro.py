"""By default, Resize antialiases PIL images but not tensors.

python repro.py            shrink one picture in both forms: the results differ
python repro.py --control  ask for antialiasing
"""

import sys

import torch
from torchvision.transforms import Resize
from torchvision.transforms.functional import to_pil_image, to_tensor

torch.manual_seed(0)
image = to_pil_image(torch.rand(3, 64, 64))
resize = Resize(8, antialias=True) if "--control" in sys.argv else Resize(8)

difference = (resize(to_tensor(image)) - to_tensor(resize(image))).abs().max().item()
assert difference < 0.01, f"the resized tensor and PIL image differ by {difference:.2f}"
print("ok")
