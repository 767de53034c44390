"""split_dataset_by_node gives rank 0 every row of a stream, and the other ranks none.

python repro.py               split one shard between two ranks: rank 1 gets nothing
python repro.py --control     split two shards, one for each rank
python repro.py --workaround  keep every second row of one shard with a filter
"""

import sys

from datasets import Dataset
from datasets.distributed import split_dataset_by_node

shards = 2 if "--control" in sys.argv else 1
stream = Dataset.from_dict({"n": list(range(20))}).to_iterable_dataset(num_shards=shards)


def rows_of(rank):
    if "--workaround" in sys.argv:
        part = stream.filter(lambda row, index: index % 2 == rank, with_indices=True)
    else:
        part = split_dataset_by_node(stream, rank=rank, world_size=2)
    return [row["n"] for row in part]


first, second = rows_of(0), rows_of(1)
assert len(first) == len(second), f"rank 0 got {len(first)} rows and rank 1 got {len(second)}"
assert sorted(first + second) == list(range(20)), (first, second)
print("ok")
