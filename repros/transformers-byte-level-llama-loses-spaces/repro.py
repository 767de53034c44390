"""AutoTokenizer replaces the byte-level pipeline of a checkpoint that names LlamaTokenizerFast.

python repro.py               load a checkpoint laid out as DeepSeek's are: the spaces vanish
python repro.py --control     the same files, naming PreTrainedTokenizerFast
python repro.py --workaround  load the first checkpoint with PreTrainedTokenizerFast
"""

import json
import sys
import tempfile
from pathlib import Path

from tokenizers import Tokenizer, decoders, models, pre_tokenizers
from transformers import AutoTokenizer, PreTrainedTokenizerFast

symbols = ["<unk>", "<s>", "</s>", *sorted(pre_tokenizers.ByteLevel.alphabet())]
backend = Tokenizer(models.BPE({symbol: n for n, symbol in enumerate(symbols)}, []))
backend.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
backend.decoder = decoders.ByteLevel()

named = "PreTrainedTokenizerFast" if "--control" in sys.argv else "LlamaTokenizerFast"
loader = PreTrainedTokenizerFast if "--workaround" in sys.argv else AutoTokenizer
with tempfile.TemporaryDirectory() as folder:
    backend.save(str(Path(folder, "tokenizer.json")))
    Path(folder, "tokenizer_config.json").write_text(json.dumps({"tokenizer_class": named}))
    Path(folder, "config.json").write_text(json.dumps({"model_type": "llama"}))
    tokenizer = loader.from_pretrained(folder)

text = "add two and two"
back = tokenizer.decode(tokenizer.encode(text, add_special_tokens=False))
assert back == text, f"the tokenizer turned {text!r} into {back!r}"
print("ok")
