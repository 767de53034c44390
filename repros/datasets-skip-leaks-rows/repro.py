"""IterableDataset.skip yields part of an Arrow table that it should skip whole.

python repro.py               skip 15 rows of two tables of 10: only 5 are skipped
python repro.py --control     skip 5 rows, which end inside the first table
python repro.py --workaround  drop 15 rows with a filter
"""

import sys

from datasets import Dataset

count = 5 if "--control" in sys.argv else 15
stream = Dataset.from_dict({"n": list(range(20))}).to_iterable_dataset(num_shards=2)
if "--workaround" in sys.argv:
    rest = stream.filter(lambda row, index: index >= count, with_indices=True)
else:
    rest = stream.skip(count)

rows = [row["n"] for row in rest]
leaked = sum(n < count for n in rows)
assert not leaked, f"skip({count}) let {leaked} of the first {count} rows through"
assert rows == list(range(count, 20)), rows
print("ok")
