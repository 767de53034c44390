"""trl imports a function that transformers 4.39 removed.

python repro.py            import transformers, then trl: ImportError
python repro.py --control  import transformers alone
"""

import sys

from transformers import PreTrainedModel

assert callable(PreTrainedModel.from_pretrained)
if "--control" not in sys.argv:
    from trl import set_seed

    set_seed(0)
print("ok")
