"""A config that writes a float without its decimal point fails validation.

python repro.py               load Granite's config with embedding_multiplier 12: expected float, got int
python repro.py --control     load one that leaves the field out
python repro.py --workaround  load one with 12.0
"""

import json
import sys
import tempfile
from pathlib import Path

from transformers import AutoConfig

saved = {"model_type": "granite"}
if "--control" not in sys.argv:
    saved["embedding_multiplier"] = 12.0 if "--workaround" in sys.argv else 12
with tempfile.TemporaryDirectory() as folder:
    Path(folder, "config.json").write_text(json.dumps(saved))
    config = AutoConfig.from_pretrained(folder)

assert config.embedding_multiplier == saved.get("embedding_multiplier", 1)
print("ok")
