"""EMAModel.from_pretrained forgets the step count, so the next step discards the average.

python repro.py               save and load the average, then step: it jumps to the current weights
python repro.py --control     step without saving and loading
python repro.py --workaround  restore it from its state dict
"""

import sys

import safetensors.torch  # noqa: F401  (diffusers uses it, and counts on accelerate to import it)
import torch
from diffusers import ModelMixin
from diffusers.configuration_utils import ConfigMixin, register_to_config
from diffusers.training_utils import EMAModel


class Model(ModelMixin, ConfigMixin):
    @register_to_config
    def __init__(self, size=1):
        super().__init__()
        self.weight = torch.nn.Parameter(torch.zeros(size))


model = Model()
average = EMAModel(model.parameters(), model_cls=Model, model_config=model.config)
for _ in range(1000):
    average.step(model.parameters())

if "--workaround" in sys.argv:
    state = average.state_dict()
    average = EMAModel(model.parameters())
    average.load_state_dict(state)
elif "--control" not in sys.argv:
    average.save_pretrained("ema")
    average = EMAModel.from_pretrained("ema", Model)

torch.nn.init.ones_(model.weight)
average.step(model.parameters())
value = average.shadow_params[0].item()
assert value < 0.02, f"one step after resuming, the average has gone from 0 to {value:.2f}"
print("ok")
