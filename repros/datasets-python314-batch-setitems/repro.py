"""datasets cannot fingerprint a dict on Python 3.14, so it cannot make a dataset.

python repro.py            fingerprint a list, then make a dataset: TypeError
python repro.py --control  fingerprint the list alone
"""

import sys

from datasets import Dataset
from datasets.fingerprint import Hasher

assert Hasher.hash([1, 2]) != Hasher.hash([1, 3])
if "--control" not in sys.argv:
    rows = Dataset.from_dict({"n": [1, 2]})
    assert [row["n"] for row in rows] == [1, 2]
print("ok")
