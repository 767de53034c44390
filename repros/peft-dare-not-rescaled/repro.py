"""A DARE merge does not rescale the weights that it keeps.

python repro.py               merge at a density of 0.5: a quarter of the effect is left
python repro.py --control     merge at a density of 1
python repro.py --workaround  make up for it in the weights
"""

import sys

import torch
from peft import LoraConfig, get_peft_model

torch.manual_seed(0)
model = get_peft_model(torch.nn.Sequential(torch.nn.Linear(512, 512)), LoraConfig(r=8, target_modules=["0"]))
model.add_adapter("idle", LoraConfig(r=8, target_modules=["0"]))
layer = model.base_model.model[0]
torch.nn.init.ones_(layer.lora_A["default"].weight)
torch.nn.init.ones_(layer.lora_B["default"].weight)

density = 1.0 if "--control" in sys.argv else 0.5
weight = 1 / density**2 if "--workaround" in sys.argv else 1.0
model.add_weighted_adapter(
    ["default", "idle"], [weight, 0.0], "merged", combination_type="dare_linear", density=density
)

effect = (layer.get_delta_weight("merged").mean() / layer.get_delta_weight("default").mean()).item()
assert abs(effect - 1) < 0.15, f"the merged adapter has {effect:.2f} of the effect that it should have"
print("ok")
