"""torch's histograms for TensorBoard use a comparison that numpy 1.24 refuses.

python repro.py            write a histogram: TypeError
python repro.py --control  write a scalar
"""

import os
import sys

import torch
from torch.utils.tensorboard import SummaryWriter

with SummaryWriter("logs") as writer:
    if "--control" in sys.argv:
        writer.add_scalar("loss", 1.0)
    else:
        writer.add_histogram("weights", torch.arange(4.0))
assert os.listdir("logs")
print("ok")
