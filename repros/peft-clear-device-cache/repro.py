"""peft imports a function that accelerate has only from 0.32.

python repro.py            import accelerate, then peft: ImportError
python repro.py --control  import accelerate alone
"""

import sys

from accelerate.utils.memory import release_memory

assert callable(release_memory)
if "--control" not in sys.argv:
    from peft import LoraConfig

    assert LoraConfig(r=2).r == 2
print("ok")
