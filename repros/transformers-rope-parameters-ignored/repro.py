"""transformers 4 ignores the rope_parameters that transformers 5 saves.

python repro.py            load a config with the base in rope_parameters: it is the default
python repro.py --control  load one that has it at the top level too
"""

import json
import sys

from transformers import AutoConfig

saved = {"model_type": "llama", "rope_parameters": {"rope_type": "default", "rope_theta": 500000.0}}
if "--control" in sys.argv:
    saved["rope_theta"] = 500000.0
with open("config.json", "w") as file:
    json.dump(saved, file)

config = AutoConfig.from_pretrained(".")
# A model reads the attribute where its release has one.
base = config.rope_theta if hasattr(config, "rope_theta") else config.rope_parameters["rope_theta"]
assert base == 500000, f"the rotary base is {base:.0f}, but the file says 500000"
print("ok")
