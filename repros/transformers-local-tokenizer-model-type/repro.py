"""Loading a large tokenizer from a folder reads model_type as an attribute of a dict.

python repro.py               a folder with a vocabulary of over 100,000 tokens: AttributeError
python repro.py --control     a small vocabulary
python repro.py --workaround  the large one, with no transformers_version in config.json
"""

import json
import sys
import tempfile
from pathlib import Path

from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import AutoTokenizer

size = 10 if "--control" in sys.argv else 100_001
backend = Tokenizer(models.WordLevel({f"w{n}": n for n in range(size)}, unk_token="w0"))
backend.pre_tokenizer = pre_tokenizers.Whitespace()

config = {"model_type": "llama"}
if "--workaround" not in sys.argv:
    config["transformers_version"] = "4.51.0"
with tempfile.TemporaryDirectory() as folder:
    backend.save(str(Path(folder, "tokenizer.json")))
    Path(folder, "tokenizer_config.json").write_text('{"tokenizer_class": "PreTrainedTokenizerFast"}')
    Path(folder, "config.json").write_text(json.dumps(config))
    tokenizer = AutoTokenizer.from_pretrained(folder)

assert tokenizer.encode("w1 w2") == [1, 2]
print("ok")
