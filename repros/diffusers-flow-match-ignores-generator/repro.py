"""FlowMatchEulerDiscreteScheduler draws its noise from the global generator, not the given one.

python repro.py               sample twice with equally seeded generators: the samples differ
python repro.py --control     do so without stochastic sampling
python repro.py --workaround  seed the global generator too
"""

import sys

import torch
from diffusers import FlowMatchEulerDiscreteScheduler


def sample(seed):
    if "--workaround" in sys.argv:
        torch.manual_seed(seed)
    generator = torch.Generator().manual_seed(seed)
    scheduler = FlowMatchEulerDiscreteScheduler(stochastic_sampling="--control" not in sys.argv)
    scheduler.set_timesteps(4)
    latents = torch.ones(1, 8)
    for timestep in scheduler.timesteps:
        latents = scheduler.step(0.1 * latents, timestep, latents, generator=generator).prev_sample
    return latents


assert torch.equal(sample(0), sample(0)), "two generators with one seed gave different samples"
print("ok")
