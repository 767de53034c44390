"""datasets looks for splits with glob patterns that fsspec 2023.12 refuses.

python repro.py            find the files of a folder: ValueError
python repro.py --control  name the file
"""

import os
import sys

from datasets import load_dataset_builder

os.mkdir("numbers")
with open("numbers/train.csv", "w") as file:
    file.write("n\n1\n")

if "--control" in sys.argv:
    builder = load_dataset_builder("csv", data_files="numbers/train.csv")
else:
    builder = load_dataset_builder("csv", data_dir="numbers")
assert len(set(builder.config.data_files["train"])) == 1, builder.config.data_files
print("ok")
