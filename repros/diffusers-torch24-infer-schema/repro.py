"""torch 2.4 cannot register the custom operators of diffusers, whose annotations are strings.

python repro.py            import a model: ValueError, inside a RuntimeError
python repro.py --control  import a scheduler alone
"""

import sys

from diffusers import DDPMScheduler

assert len(DDPMScheduler().timesteps) == 1000
if "--control" not in sys.argv:
    from diffusers import AutoencoderKL

    assert callable(AutoencoderKL.from_pretrained)
print("ok")
