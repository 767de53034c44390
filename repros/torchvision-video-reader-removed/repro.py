"""datasets imports VideoReader, which torchvision 0.26 removed.

python repro.py               import torchvision, and read a row in torch format: ImportError
python repro.py --control     read it as Python values
python repro.py --workaround  tell datasets that there is no torchvision
"""

import sys

import datasets
import torchvision

assert torchvision.__version__
if "--workaround" in sys.argv:
    datasets.config.TORCHVISION_AVAILABLE = False
dataset = datasets.Dataset.from_dict({"n": [1, 2, 3]})
if "--control" not in sys.argv:
    dataset = dataset.with_format("torch")
assert int(dataset[1]["n"]) == 2, dataset[1]
print("ok")
