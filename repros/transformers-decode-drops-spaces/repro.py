"""decode removes spaces before punctuation from text that a byte-level tokenizer keeps exactly.

python repro.py               a tokenizer set up as Llama 3's is: "a != b" comes back as "a!= b"
python repro.py --control     text with no space before such punctuation
python repro.py --workaround  decode with clean_up_tokenization_spaces=False
"""

import sys

from tokenizers import Tokenizer, decoders, models, pre_tokenizers
from transformers import PreTrainedTokenizerFast

symbols = sorted(pre_tokenizers.ByteLevel.alphabet())
backend = Tokenizer(models.BPE({symbol: n for n, symbol in enumerate(symbols)}, []))
backend.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
backend.decoder = decoders.ByteLevel()
# Llama 3's tokenizer_config.json has this setting.
tokenizer = PreTrainedTokenizerFast(tokenizer_object=backend, clean_up_tokenization_spaces=True)

text = "a == b" if "--control" in sys.argv else "a != b"
options = {"clean_up_tokenization_spaces": False} if "--workaround" in sys.argv else {}
back = tokenizer.decode(tokenizer.encode(text), **options)
assert back == text, f"decode turned {text!r} into {back!r}"
print("ok")
