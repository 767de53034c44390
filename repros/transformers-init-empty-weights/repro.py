"""from_pretrained uses a helper of accelerate, whether or not that is installed.

python repro.py            save a model, and load it: NameError
python repro.py --control  only save it
"""

import sys

from transformers import GPT2Config, GPT2Model

model = GPT2Model(GPT2Config(vocab_size=4, n_embd=4, n_layer=1, n_head=1))
model.save_pretrained("model")
if "--control" not in sys.argv:
    assert GPT2Model.from_pretrained("model").wte.weight.equal(model.wte.weight)
print("ok")
