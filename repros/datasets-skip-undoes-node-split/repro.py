"""skip after split_dataset_by_node makes every rank read all the shards.

python repro.py               split between two ranks, then skip 2 rows: both get the same rows
python repro.py --control     split, then take 8 rows
python repro.py --workaround  skip 2 rows for each rank, then split
"""

import sys

from datasets import Dataset
from datasets.distributed import split_dataset_by_node

stream = Dataset.from_dict({"n": list(range(20))}).to_iterable_dataset(num_shards=2)


def rows_of(rank):
    if "--workaround" in sys.argv:
        part = split_dataset_by_node(stream.skip(4), rank=rank, world_size=2)
    else:
        part = split_dataset_by_node(stream, rank=rank, world_size=2)
        part = part.take(8) if "--control" in sys.argv else part.skip(2)
    return [row["n"] for row in part]


first, second = rows_of(0), rows_of(1)
shared = set(first) & set(second)
assert not shared, f"both ranks got the same {len(shared)} rows"
start = 0 if "--control" in sys.argv else 2
assert first == list(range(start, start + 8)), first
assert second == [n + 10 for n in first], second
print("ok")
