"""A sharded loader's set_epoch does not reach a sampler that shuffles by epoch.

python repro.py               shard for two processes: two epochs have the same order
python repro.py --control     do so for one process
python repro.py --workaround  set the sampler's epoch directly
"""

import sys

from accelerate import Accelerator
from accelerate.data_loader import prepare_data_loader
from torch.utils.data import DataLoader, DistributedSampler

Accelerator(cpu=True)
sampler = DistributedSampler(range(32), num_replicas=1, rank=0)
loader = prepare_data_loader(
    DataLoader(range(32), sampler=sampler), num_processes=1 if "--control" in sys.argv else 2, process_index=0
)


def order(epoch):
    loader.set_epoch(epoch)
    if "--workaround" in sys.argv:
        sampler.set_epoch(epoch)
    return [batch.item() for batch in loader]


assert order(0) != order(1), "epochs 0 and 1 have the same order"
print("ok")
