"""additional_special_tokens is discarded where tokenizer_config.json also has an empty extra_special_tokens.

python repro.py               load a config with both keys, as transformers 4 saves it: the token is lost
python repro.py --control     load one without the empty key
python repro.py --workaround  load the first, passing the list as extra_special_tokens
"""

import json
import sys
import tempfile
from pathlib import Path

from tokenizers import Tokenizer, models
from transformers import PreTrainedTokenizerFast

backend = Tokenizer(models.WordLevel({"?": 0, "<turn>": 1}, unk_token="?"))
backend.add_special_tokens(["<turn>"])

settings = {"additional_special_tokens": ["<turn>"]}
if "--control" not in sys.argv:
    settings["extra_special_tokens"] = {}
options = {"extra_special_tokens": ["<turn>"]} if "--workaround" in sys.argv else {}
with tempfile.TemporaryDirectory() as folder:
    backend.save(str(Path(folder, "tokenizer.json")))
    Path(folder, "tokenizer_config.json").write_text(json.dumps(settings))
    tokenizer = PreTrainedTokenizerFast.from_pretrained(folder, **options)

assert 1 in tokenizer.all_special_ids, "the additional special token is missing from all_special_ids"
print("ok")
