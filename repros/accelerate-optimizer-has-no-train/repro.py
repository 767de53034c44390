"""accelerate's optimizer wrapper has a train method even where the optimizer has none.

python repro.py            take a step with Trainer.train(): AttributeError
python repro.py --control  take it by hand, with the same wrapped optimizer
"""

import sys

import torch
from transformers import Trainer, TrainingArguments


class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = torch.nn.Parameter(torch.zeros(()))

    def forward(self, features):
        return {"loss": (features * self.weight).sum()}


model = Model()
arguments = TrainingArguments("out", max_steps=1, optim="adamw_torch", save_strategy="no", report_to="none")
trainer = Trainer(model=model, args=arguments, train_dataset=[{"features": torch.ones(1)}])
if "--control" in sys.argv:
    optimizer = trainer.accelerator.prepare(trainer.create_optimizer())
    trainer.accelerator.backward(model(torch.ones(1))["loss"])
    optimizer.step()
else:
    trainer.train()
assert model.weight.item() < 0, model.weight
print("ok")
