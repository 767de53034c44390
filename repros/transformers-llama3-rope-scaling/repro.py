"""transformers before 4.43 refuses the rotary scaling of Llama 3.1.

python repro.py            build a config with that scaling: ValueError
python repro.py --control  build one without scaling
"""

import sys

from transformers import LlamaConfig

llama3 = {
    "rope_type": "llama3",
    "factor": 8.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 8192,
}
scaling = None if "--control" in sys.argv else llama3
config = LlamaConfig(max_position_embeddings=131072, rope_scaling=scaling)
assert scaling is None or config.rope_scaling["factor"] == 8
print("ok")
