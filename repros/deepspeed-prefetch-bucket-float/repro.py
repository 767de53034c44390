"""transformers fills in a fraction for a ZeRO setting that deepspeed 0.15 wants whole.

python repro.py            let transformers fill in "auto", and have deepspeed read it: ValidationError
python repro.py --control  give a whole number
"""

import sys

from deepspeed.runtime.zero.config import get_zero_config
from transformers import GPT2Config, GPT2Model, TrainingArguments
from transformers.integrations import HfTrainerDeepSpeedConfig

model = GPT2Model(GPT2Config(vocab_size=4, n_embd=8, n_layer=1, n_head=1))
arguments = TrainingArguments("out", report_to="none")

size = 57 if "--control" in sys.argv else "auto"
config = HfTrainerDeepSpeedConfig({"zero_optimization": {"stage": 3, "stage3_prefetch_bucket_size": size}})
config.trainer_config_finalize(arguments, model, 1)
assert int(get_zero_config(config.config).prefetch_bucket_size) == 57
print("ok")
