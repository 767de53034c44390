"""Lightning imports pkg_resources, which setuptools 82 removed.

python repro.py            import torch, then Lightning: ModuleNotFoundError
python repro.py --control  import torch alone
"""

import sys

import torch

assert torch.ones(1).item() == 1
if "--control" not in sys.argv:
    from pytorch_lightning import LightningModule

    assert issubclass(LightningModule, torch.nn.Module)
print("ok")
