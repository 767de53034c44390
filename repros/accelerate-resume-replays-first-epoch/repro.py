"""skip_first_batches forgets the loader's epoch.

python repro.py               resume half way through epoch 3: samples repeat
python repro.py --control     resume half way through epoch 0
python repro.py --workaround  set the epoch again on the new loader
"""

import sys

from accelerate import Accelerator, DataLoaderConfiguration
from accelerate.utils import set_seed
from torch.utils.data import DataLoader

set_seed(0)
accelerator = Accelerator(cpu=True, dataloader_config=DataLoaderConfiguration(use_seedable_sampler=True))
loader = accelerator.prepare(DataLoader(range(32), shuffle=True))
epoch = 0 if "--control" in sys.argv else 3

loader.set_epoch(epoch)
before = [batch.item() for batch in loader][:16]

loader.set_epoch(epoch)
rest = accelerator.skip_first_batches(loader, 16)
if "--workaround" in sys.argv:
    rest.set_epoch(epoch)
twice = set(before) & {batch.item() for batch in rest}
assert not twice, f"after resuming, {len(twice)} samples of the epoch come twice"
print("ok")
