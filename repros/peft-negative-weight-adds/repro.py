"""add_weighted_adapter loses the sign of a negative weight.

python repro.py               merge an adapter linearly with the weight -0.5: it acts as 0.5
python repro.py --control     merge it with the weight 0.5
python repro.py --workaround  merge it by concatenation
"""

import sys

import torch
from peft import LoraConfig, get_peft_model

torch.manual_seed(0)
model = get_peft_model(
    torch.nn.Sequential(torch.nn.Linear(4, 4)), LoraConfig(r=2, target_modules=["0"], init_lora_weights=False)
)
# With one adapter alone, peft would take another path.
model.add_adapter("idle", LoraConfig(r=2, target_modules=["0"], init_lora_weights=False))
weight = 0.5 if "--control" in sys.argv else -0.5
method = "cat" if "--workaround" in sys.argv else "linear"
model.add_weighted_adapter(["default", "idle"], [weight, 0.0], "merged", combination_type=method)

layer = model.base_model.model[0]
effect = (layer.get_delta_weight("merged") / layer.get_delta_weight("default")).median().item()
assert abs(effect - weight) < 1e-3, (
    f"merged with the weight {weight}, the adapter has {effect:.2f} times its effect"
)
print("ok")
