"""Lightning gives torch's generator in a data loader worker the same seed in every epoch.

python repro.py            seed with workers=True: both epochs draw the same numbers
python repro.py --control  seed without it
"""

import sys

import torch
from pytorch_lightning import LightningModule, Trainer, seed_everything
from torch.utils.data import DataLoader, Dataset

drawn = []


class Noise(Dataset):
    def __len__(self):
        return 1

    def __getitem__(self, index):
        return torch.rand(4)


class Model(LightningModule):
    def __init__(self):
        super().__init__()
        self.weight = torch.nn.Parameter(torch.zeros(()))

    def training_step(self, batch, index):
        drawn.append(batch.tolist())
        return self.weight * batch.sum()

    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), lr=0.1)


if __name__ == "__main__":
    seed_everything(0, workers="--control" not in sys.argv)
    trainer = Trainer(
        accelerator="cpu", max_epochs=2, logger=False, enable_checkpointing=False, enable_progress_bar=False
    )
    trainer.fit(Model(), DataLoader(Noise(), num_workers=1))
    first, second = drawn
    assert first != second, "the worker drew the same numbers in both epochs"
    print("ok")
