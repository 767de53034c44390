"""Trainer loads numpy's random state with torch.load, which torch 2.6 restricts.

python repro.py               resume from the first of two steps: UnpicklingError
python repro.py --control     train both steps, and do not resume
python repro.py --workaround  resume with the restriction off
"""

import os
import sys

import torch
from transformers import Trainer, TrainingArguments


class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = torch.nn.Parameter(torch.zeros(()))

    def forward(self, features):
        return {"loss": (features * self.weight).sum()}


def train(checkpoint):
    arguments = TrainingArguments("out", max_steps=2, save_steps=1, report_to="none")
    return Trainer(Model(), arguments, train_dataset=[{"features": torch.ones(1)}] * 16).train(checkpoint)


if "--workaround" in sys.argv:
    os.environ["TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD"] = "1"
assert train(None).global_step == 2
if "--control" not in sys.argv:
    assert train("out/checkpoint-1").global_step == 2
print("ok")
