"""peft imports a module that transformers has only from 4.52.

python repro.py            import transformers, then peft: ModuleNotFoundError
python repro.py --control  import transformers alone
"""

import sys

from transformers import PreTrainedModel

assert callable(PreTrainedModel.from_pretrained)
if "--control" not in sys.argv:
    from peft import LoraConfig

    assert LoraConfig(r=2).r == 2
print("ok")
