"""transformers 4 takes the list of special tokens that transformers 5 saves for a mapping.

python repro.py            load a tokenizer with a list under extra_special_tokens: AttributeError
python repro.py --control  load one with it under additional_special_tokens
"""

import json
import sys

from tokenizers import Tokenizer, models
from transformers import PreTrainedTokenizerFast

backend = Tokenizer(models.WordLevel({"<unk>": 0, "<tool>": 1}, unk_token="<unk>"))
backend.add_special_tokens(["<tool>"])
backend.save("tokenizer.json")
key = "additional_special_tokens" if "--control" in sys.argv else "extra_special_tokens"
with open("tokenizer_config.json", "w") as file:
    json.dump({key: ["<tool>"]}, file)

assert PreTrainedTokenizerFast.from_pretrained(".").encode("<tool>") == [1]
print("ok")
