"""diffusers imports cached_download, which huggingface-hub 0.26 removed.

python repro.py            import huggingface_hub, then diffusers: ImportError
python repro.py --control  import huggingface_hub alone
"""

import sys

from huggingface_hub import hf_hub_download

assert callable(hf_hub_download)
if "--control" not in sys.argv:
    from diffusers import ConfigMixin

    assert callable(ConfigMixin.from_config)
print("ok")
