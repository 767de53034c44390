# /// script
# [tool.fixedin]
# packages = ["torch", "pytorch-lightning"]
# smoke = "pytorch-lightning"
# ///
"""Fit a model for one step whose result is known, and load it from its checkpoint."""

import os
import tempfile

import pytorch_lightning as pl
import torch
from torch.utils.data import DataLoader


class Line(pl.LightningModule):
    def __init__(self):
        super().__init__()
        self.layer = torch.nn.Linear(2, 1, bias=False)
        torch.nn.init.zeros_(self.layer.weight)

    def training_step(self, batch, index):
        return self.layer(batch).mean()

    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), lr=0.5)


folder = tempfile.mkdtemp()
where = {"accelerator": "gpu", "devices": 1} if torch.cuda.is_available() else {}
trainer = pl.Trainer(max_epochs=1, logger=False, default_root_dir=folder, **where)
trainer.fit(Line(), DataLoader(torch.tensor([[1.0, 2.0], [3.0, 4.0]]), batch_size=2))
trainer.save_checkpoint(os.path.join(folder, "line.ckpt"))

# The gradient is the mean of the batch.
weight = Line.load_from_checkpoint(os.path.join(folder, "line.ckpt")).layer.weight
assert weight.tolist() == [[-1.0, -1.5]], weight
