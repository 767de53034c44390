"""datasets does not recognise the local file system of fsspec 2023.10.

python repro.py            load a CSV file through the cache: NotImplementedError
python repro.py --control  build the dataset in memory
"""

import sys

from datasets import Dataset

with open("numbers.csv", "w") as file:
    file.write("n\n1\n")

dataset = Dataset.from_dict({"n": [1]}) if "--control" in sys.argv else Dataset.from_csv("numbers.csv")
assert dataset[0] == {"n": 1}, dataset[0]
print("ok")
