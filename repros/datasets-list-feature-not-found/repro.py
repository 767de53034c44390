"""datasets 3 cannot read a Parquet file in which datasets 4 described a list column.

python repro.py               load a file whose metadata calls the column a List, as datasets 4 does
python repro.py --control     load one that calls it a Sequence, as datasets 3 does
python repro.py --workaround  load the first file, and state its features
"""

import json
import sys

import pyarrow as pa
import pyarrow.parquet as pq
from datasets import Features, Sequence, Value, load_dataset

kind = "Sequence" if "--control" in sys.argv else "List"
column = {"feature": {"dtype": "int64", "_type": "Value"}, "_type": kind}
metadata = {"huggingface": json.dumps({"info": {"features": {"tokens": column}}})}
pq.write_table(pa.table({"tokens": [[1, 2], [3]]}, metadata=metadata), "rows.parquet")

features = Features({"tokens": Sequence(Value("int64"))}) if "--workaround" in sys.argv else None
rows = load_dataset("parquet", data_files="rows.parquet", split="train", features=features)
assert [row["tokens"] for row in rows] == [[1, 2], [3]]
print("ok")
