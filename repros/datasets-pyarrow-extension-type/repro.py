"""datasets subclasses pyarrow.PyExtensionType, which pyarrow 21 removed.

python repro.py            import pyarrow, then datasets: AttributeError
python repro.py --control  use pyarrow alone
"""

import sys

import pyarrow

assert pyarrow.table({"n": [1, 2]}).num_rows == 2
if "--control" not in sys.argv:
    import datasets

    assert datasets.Dataset.from_dict({"n": [1, 2]})[1] == {"n": 2}
print("ok")
