"""peft imports HybridCache, which transformers 5 removed.

python repro.py            import transformers, then peft: ImportError
python repro.py --control  import transformers alone
"""

import sys

from transformers import PreTrainedModel

assert callable(PreTrainedModel.from_pretrained)
if "--control" not in sys.argv:
    from peft import LoraConfig

    assert LoraConfig(r=2).r == 2
print("ok")
