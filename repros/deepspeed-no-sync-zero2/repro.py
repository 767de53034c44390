"""accelerate enters a no_sync that deepspeed refuses under ZeRO 2. Run it with two processes.

repro.py            accumulate two batches: AssertionError
repro.py --control  do so with sync_each_batch
"""

import sys

import deepspeed
import torch
from accelerate import Accelerator, DeepSpeedPlugin
from accelerate.utils import GradientAccumulationPlugin

torch.distributed.init_process_group("gloo")
deepspeed.ops.__compatible_ops__["deepspeed_shm_comm"] = False  # or it is compiled at start

# The default buckets would take gigabytes.
zero = {"stage": 2, "reduce_bucket_size": 1000, "allgather_bucket_size": 1000}
config = {"train_micro_batch_size_per_gpu": 1, "gradient_accumulation_steps": 2, "zero_optimization": zero}
accelerator = Accelerator(
    deepspeed_plugin=DeepSpeedPlugin(hf_ds_config=config),
    gradient_accumulation_plugin=GradientAccumulationPlugin(
        num_steps=2, sync_each_batch="--control" in sys.argv
    ),
)
assert accelerator.num_processes == 2, accelerator.state
model = torch.nn.Linear(4, 4)
engine, optimizer = accelerator.prepare(model, torch.optim.Adam(model.parameters()))

for _ in range(2):
    with accelerator.accumulate(engine):
        accelerator.backward(engine(torch.ones(1, 4)).sum())
        optimizer.step()
assert engine.global_steps == 1, engine.global_steps
torch.distributed.barrier()  # or gloo may hang as it shuts down
torch.distributed.destroy_process_group()
print("ok")
