"""The wrapped packing strategy fills later batches with tokens from the start of the table.

python repro.py               pack 2,000 rows, in two batches: the second repeats the first
python repro.py --control     pack 1,000 rows, which are one batch
python repro.py --workaround  pack 2,000 rows as one batch
"""

import sys

from datasets import Dataset
from trl import pack_dataset

rows = 1000 if "--control" in sys.argv else 2000
dataset = Dataset.from_dict({"input_ids": [[2 * row, 2 * row + 1] for row in range(rows)]})
options = {"batch_size": None} if "--workaround" in sys.argv else {}
packed = pack_dataset(dataset, 8, strategy="wrapped", map_kwargs=options)

tokens = [token for row in packed for token in row["input_ids"]]
assert len(tokens) == 2 * rows, len(tokens)
repeats = len(tokens) - len(set(tokens))
assert not repeats, f"packing replaced {repeats} of {len(tokens)} tokens with copies of others"
assert tokens == list(range(2 * rows))
print("ok")
