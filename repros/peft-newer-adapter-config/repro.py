"""peft cannot read an adapter's config that holds a setting of a later release.

python repro.py            read a config with corda_config, null as peft 0.15 writes it: TypeError
python repro.py --control  read it without that key
"""

import json
import sys

from peft import LoraConfig

saved = {"peft_type": "LORA", "r": 4, "target_modules": ["q_proj"]}
if "--control" not in sys.argv:
    saved["corda_config"] = None
with open("adapter_config.json", "w") as file:
    json.dump(saved, file)

assert LoraConfig.from_pretrained(".").r == 4
print("ok")
