"""Registering a tokenizer under a string, as mlx-lm does on import, reads __module__ of the string.

python repro.py               register under a name: AttributeError
python repro.py --control     register under a config class
python repro.py --workaround  register under the tokenizer's own class
"""

import sys

from transformers import AutoTokenizer, PretrainedConfig, PreTrainedTokenizerFast
from transformers.models.auto.tokenization_auto import tokenizer_class_from_name


class ToyConfig(PretrainedConfig):
    model_type = "toy"


class ToyTokenizer(PreTrainedTokenizerFast):
    pass


if "--control" in sys.argv:
    key = ToyConfig
elif "--workaround" in sys.argv:
    key = ToyTokenizer
else:
    key = "ToyTokenizer"

AutoTokenizer.register(key, fast_tokenizer_class=ToyTokenizer)
assert tokenizer_class_from_name("ToyTokenizer") is ToyTokenizer
print("ok")
