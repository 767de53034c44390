"""position_ids left the state dict of BERT in transformers 4.31.

python repro.py               load a state dict that has the key, as 4.30 saves it: RuntimeError
python repro.py --control     load the model's own state dict
python repro.py --workaround  drop the key where the model has no place for it
"""

import sys

import torch
from transformers import BertConfig, BertModel

config = BertConfig(
    vocab_size=4, hidden_size=4, num_hidden_layers=1, num_attention_heads=1, intermediate_size=4
)
model = BertModel(config)
state = model.state_dict()
if "--control" not in sys.argv:
    state["embeddings.position_ids"] = torch.arange(config.max_position_embeddings).unsqueeze(0)
if "--workaround" in sys.argv:
    state = {key: value for key, value in state.items() if not key.endswith("position_ids")}
assert not model.load_state_dict(state).missing_keys
print("ok")
