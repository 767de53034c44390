"""peft looks up a dtype that torch has only from 2.7.

python repro.py            add a LoRA adapter: AttributeError
python repro.py --control  add it without upcasting
"""

import sys

import torch
from peft import LoraConfig, get_peft_model

model = get_peft_model(
    torch.nn.Sequential(torch.nn.Linear(4, 4)),
    LoraConfig(r=2, target_modules=["0"]),
    autocast_adapter_dtype="--control" not in sys.argv,
)
assert model(torch.ones(4)).requires_grad
print("ok")
