# /// script
# [tool.fixedin]
# packages = ["torch", "diffusers"]
# smoke = "diffusers"
# with = ["accelerate"]  # as its torch extra has it
# ///
"""Save a pipeline with a tiny UNet, load it again, and draw the same image from both."""

import tempfile

import torch
from diffusers import DDPMPipeline, DDPMScheduler, UNet2DModel

device = "cuda" if torch.cuda.is_available() else "cpu"
torch.manual_seed(0)
unet = UNet2DModel(
    sample_size=8,
    layers_per_block=1,
    block_out_channels=(32, 32),
    down_block_types=("DownBlock2D", "AttnDownBlock2D"),
    up_block_types=("AttnUpBlock2D", "UpBlock2D"),
)
made = DDPMPipeline(unet=unet.eval(), scheduler=DDPMScheduler(num_train_timesteps=10))
folder = tempfile.mkdtemp()
made.save_pretrained(folder)


def draw(pipeline):
    images = pipeline.to(device)(generator=torch.manual_seed(1), num_inference_steps=2, output_type="np")
    return torch.as_tensor(images.images)


image = draw(made)
assert image.shape == (1, 8, 8, 3) and image.std() > 0, image
assert torch.allclose(image, draw(DDPMPipeline.from_pretrained(folder)), atol=1e-3)
