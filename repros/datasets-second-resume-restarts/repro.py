"""An IterableDataset that was resumed saves a state that never advances.

python repro.py               three runs of three rows, each from the last one's state: the third starts over
python repro.py --control     two runs
python repro.py --workaround  three runs, each passing over the rows already read
"""

import itertools
import sys

from datasets import Dataset

state = None
for run in range(2 if "--control" in sys.argv else 3):
    stream = Dataset.from_dict({"n": list(range(20))}).to_iterable_dataset()
    start = 0
    if "--workaround" in sys.argv:
        start = 3 * run
    elif state is not None:
        stream.load_state_dict(state)

    rows = iter(stream)
    read = [row["n"] for row in itertools.islice(rows, start, start + 3)]
    state = stream.state_dict()

    expected = list(range(3 * run, 3 * run + 3))
    assert read == expected, f"run {run + 1} read {read}, not {expected}"
print("ok")
