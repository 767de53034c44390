"""A mapped IterableDataset resumes at the end of the Arrow table that it was reading.

python repro.py               read 3 rows of a mapped stream, save and resume: 7 rows are lost
python repro.py --control     the same without map
python repro.py --workaround  set a format before map
"""

import itertools
import sys

from datasets import Dataset


def make_stream():
    stream = Dataset.from_dict({"n": list(range(20))}).to_iterable_dataset(num_shards=2)
    if "--workaround" in sys.argv:
        stream = stream.with_format("numpy")
    return stream if "--control" in sys.argv else stream.map(lambda row: {"double": 2 * row["n"]})


first = make_stream()
rows = iter(first)
seen = [int(row["n"]) for row in itertools.islice(rows, 3)]

resumed = make_stream()
resumed.load_state_dict(first.state_dict())
seen += [int(row["n"]) for row in resumed]

assert seen == list(range(20)), f"the resumed stream lost {20 - len(seen)} of 20 rows: {seen}"
print("ok")
