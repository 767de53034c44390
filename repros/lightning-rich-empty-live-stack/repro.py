"""RichProgressBar clears a live display that is not there, which rich 14.1 does not allow.

python repro.py            predict with RichProgressBar: IndexError
python repro.py --control  predict with TQDMProgressBar
"""

import sys

import torch
from pytorch_lightning import LightningModule, Trainer
from pytorch_lightning.callbacks import RichProgressBar, TQDMProgressBar


class Model(LightningModule):
    def forward(self, batch):
        return 2 * batch


bar = TQDMProgressBar() if "--control" in sys.argv else RichProgressBar()
trainer = Trainer(accelerator="cpu", logger=False, enable_checkpointing=False, callbacks=[bar])
(doubled,) = trainer.predict(Model(), torch.utils.data.DataLoader([3]))
assert doubled.item() == 6, doubled
print("ok")
