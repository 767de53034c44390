"""Lightning's validation loop zeroes gradients that are still being accumulated.

python repro.py            accumulate four batches, and validate after three: only the last one counts
python repro.py --control  validate after all four
"""

import sys

import torch
from pytorch_lightning import LightningModule, Trainer
from torch.utils.data import DataLoader


class Model(LightningModule):
    def __init__(self):
        super().__init__()
        self.weight = torch.nn.Parameter(torch.zeros(()))

    def training_step(self, batch, index):
        return -self.weight * batch.sum()

    def validation_step(self, batch, index):
        pass

    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), lr=1.0)


model = Model()
Trainer(
    accelerator="cpu",
    max_epochs=1,
    accumulate_grad_batches=4,
    val_check_interval=4 if "--control" in sys.argv else 3,
    logger=False,
    enable_checkpointing=False,
    enable_progress_bar=False,
).fit(model, DataLoader([1] * 4), DataLoader([1]))

used = round(4 * model.weight.item())
assert used == 4, f"the step used {used} of the 4 batches"
print("ok")
