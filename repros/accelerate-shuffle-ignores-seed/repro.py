"""accelerate shuffles a sharded loader with a generator that it never seeds.

python repro.py               shard for two processes under two seeds: the order is the same
python repro.py --control     do so for one process
python repro.py --workaround  give the loader a seeded generator
"""

import sys

import torch
from accelerate import Accelerator
from accelerate.data_loader import prepare_data_loader
from accelerate.utils import set_seed


def order(seed):
    set_seed(seed)
    generator = torch.Generator().manual_seed(seed) if "--workaround" in sys.argv else None
    loader = torch.utils.data.DataLoader(range(32), shuffle=True, generator=generator)
    shard = prepare_data_loader(loader, num_processes=1 if "--control" in sys.argv else 2, process_index=0)
    return [batch.item() for batch in shard]


Accelerator(cpu=True)
assert order(1) != order(2), "two seeds gave the same order"
print("ok")
