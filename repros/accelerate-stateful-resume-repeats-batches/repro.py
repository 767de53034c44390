"""A sharded stateful loader saves a position that is too early. Run it with two processes.

repro.py            save after three of eight batches, and resume: six are left
repro.py --control  resume with skip_first_batches
"""

import sys

import torch
from accelerate import Accelerator, DataLoaderConfiguration

stateful = "--control" not in sys.argv
accelerator = Accelerator(
    cpu=True, dataloader_config=DataLoaderConfiguration(use_stateful_dataloader=stateful)
)
assert accelerator.num_processes == 2, accelerator.state
loader, resumed = (accelerator.prepare(torch.utils.data.DataLoader(range(16))) for _ in range(2))

if stateful:
    for index, _ in enumerate(loader):
        if index == 2:
            resumed.load_state_dict(loader.state_dict())
else:
    resumed = accelerator.skip_first_batches(resumed, 3)

left = sum(1 for _ in resumed)
torch.distributed.barrier()  # or gloo may hang as it shuts down
torch.distributed.destroy_process_group()
assert left == 5, f"the resumed loader has {left} batches left, not 5"
print("ok")
