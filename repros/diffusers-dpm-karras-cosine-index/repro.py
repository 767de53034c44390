"""DPMSolverMultistepScheduler runs past its last sigma with Karras sigmas on a cosine schedule.

python repro.py            denoise for 20 steps: IndexError
python repro.py --control  do so without Karras sigmas
"""

import sys

import torch
from diffusers import DPMSolverMultistepScheduler

scheduler = DPMSolverMultistepScheduler(
    beta_schedule="squaredcos_cap_v2", use_karras_sigmas="--control" not in sys.argv
)
scheduler.set_timesteps(20)
sample = torch.ones(1, 1, 2, 2)
for timestep in scheduler.timesteps:
    sample = scheduler.step(sample, timestep, sample).prev_sample
assert sample.shape == (1, 1, 2, 2), sample.shape
print("ok")
