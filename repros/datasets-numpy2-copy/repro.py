"""datasets asks numpy 2 to make an array from a list without copying.

python repro.py               read a dataset in numpy format: ValueError
python repro.py --control     read it as Python lists
python repro.py --workaround  make the arrays in a transform
"""

import sys

import numpy
from datasets import Dataset

dataset = Dataset.from_dict({"n": [1, 2, 3]})
if "--workaround" in sys.argv:
    dataset = dataset.with_transform(lambda batch: {"n": numpy.asarray(batch["n"])})
elif "--control" not in sys.argv:
    dataset = dataset.with_format("numpy")

column = dataset[:3]["n"]
assert isinstance(column, list if "--control" in sys.argv else numpy.ndarray), type(column)
assert list(column) == [1, 2, 3], column
print("ok")
