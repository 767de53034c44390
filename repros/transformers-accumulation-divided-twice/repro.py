"""Under gradient accumulation, Trainer and accelerate both divide the loss by the number of steps.

python repro.py               accumulate two batches of one row: the gradient is halved
python repro.py --control     put both rows in one batch
python repro.py --workaround  accumulate, and tell accelerate not to divide
"""

import sys
import tempfile

import torch
from transformers import Trainer, TrainingArguments


class Scale(torch.nn.Module):
    """The gradient of its loss is the mean of the inputs."""

    def __init__(self):
        super().__init__()
        self.weight = torch.nn.Parameter(torch.zeros(1))

    def forward(self, x):
        return {"loss": (self.weight * x).mean()}


model = Scale()
steps = 1 if "--control" in sys.argv else 2
arguments = TrainingArguments(
    tempfile.mkdtemp(),
    per_device_train_batch_size=2 // steps,
    gradient_accumulation_steps=steps,
    max_steps=1,
    optim="sgd",
    learning_rate=1.0,
    lr_scheduler_type="constant",
    max_grad_norm=0,
    save_strategy="no",
    report_to="none",
)
trainer = Trainer(model=model, args=arguments, train_dataset=[{"x": torch.ones(1)}] * 2)
if "--workaround" in sys.argv:
    trainer.accelerator.gradient_accumulation_steps = 1
trainer.train()

# One step of SGD at a rate of 1 subtracts the gradient, which is 1 for the full batch.
ratio = -model.weight.item()
assert abs(ratio - 1) < 0.01, f"the gradient is {ratio:.2f} times that of the full batch"
print("ok")
