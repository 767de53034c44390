# /// script
# [tool.fixedin]
# packages = ["torch", "datasets"]
# smoke = "datasets"
# ///
"""Load a local JSON file, map over it, save it, and batch it as tensors."""

import os
import tempfile

os.environ["HF_DATASETS_OFFLINE"] = "1"

import datasets
from torch.utils.data import DataLoader

folder = tempfile.mkdtemp()
path = os.path.join(folder, "rows.jsonl")
with open(path, "w") as file:
    file.write('{"x": 1}\n{"x": 2}\n{"x": 3}\n')

rows = datasets.load_dataset("json", data_files=path, split="train")
rows = rows.map(lambda row: {"y": [row["x"], row["x"] * 2]})
rows.save_to_disk(os.path.join(folder, "saved"))
rows = datasets.load_from_disk(os.path.join(folder, "saved")).with_format("torch")

batch = next(iter(DataLoader(rows, batch_size=3)))
assert batch["y"].tolist() == [[1, 2], [2, 4], [3, 6]], batch
