"""transformers checks a tensor-parallel plan against a table that it has only from torch 2.5.

python repro.py            build a Llama: TypeError
python repro.py --control  build it without a plan
"""

import sys

from transformers import LlamaConfig, LlamaModel

config = LlamaConfig(
    vocab_size=4, hidden_size=8, intermediate_size=8, num_hidden_layers=1, num_attention_heads=2
)
if "--control" in sys.argv:
    config.base_model_tp_plan = None
assert len(LlamaModel(config).layers) == 1
print("ok")
