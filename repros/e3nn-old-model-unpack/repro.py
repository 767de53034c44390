"""e3nn cannot unpickle a layer in the form that releases up to 0.5.3 wrote.

python repro.py            load a layer whose generated code is stored as bare bytes: ValueError
python repro.py --control  load a layer as the installed release stores it
"""

import pickle
import sys

import torch
from e3nn import o3


class OldForm:
    """Pickles as the layer, without the tag that later releases put before each piece of code."""

    def __init__(self, layer):
        self.state = layer.__getstate__()
        pieces = self.state["__codegen__"]
        for name, piece in pieces.items():
            pieces[name] = piece if isinstance(piece, bytes) else piece[1]

    def __reduce__(self):
        return object.__new__, (o3.Linear,), self.state


layer = o3.Linear("2x0e + 1o", "0e + 1o")
loaded = pickle.loads(pickle.dumps(layer if "--control" in sys.argv else OldForm(layer)))

features = torch.arange(5.0).reshape(1, 5)
assert torch.allclose(loaded(features), layer(features))
print("ok")
