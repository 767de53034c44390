"""Trainer passes Accelerator an argument that accelerate 1 removed.

python repro.py            build a Trainer: TypeError
python repro.py --control  build its arguments, and an Accelerator by hand
"""

import sys

import torch
from accelerate import Accelerator
from transformers import Trainer, TrainingArguments

arguments = TrainingArguments("out", report_to="none")
if "--control" in sys.argv:
    accelerator = Accelerator()
else:
    accelerator = Trainer(model=torch.nn.Linear(1, 1), args=arguments).accelerator
assert accelerator.num_processes == 1
print("ok")
