"""tokenizers before 0.20 cannot read merges that are saved as pairs.

python repro.py            read a BPE model whose merges are pairs: Exception
python repro.py --control  read one whose merges are strings
"""

import json
import sys

from tokenizers import Tokenizer

merge = "a b" if "--control" in sys.argv else ["a", "b"]
saved = {"version": "1.0", "model": {"type": "BPE", "vocab": {"a": 0, "b": 1, "ab": 2}, "merges": [merge]}}
assert Tokenizer.from_str(json.dumps(saved)).encode("ab").ids == [2]
print("ok")
