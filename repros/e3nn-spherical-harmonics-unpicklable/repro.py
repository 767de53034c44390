"""A model that holds o3.SphericalHarmonics cannot be saved whole.

python repro.py               save and load the module: PickleError
python repro.py --control     save and load an o3.Linear
python repro.py --workaround  build the module with TorchScript turned off
"""

import io
import sys

import e3nn
import torch
from e3nn import o3

if "--workaround" in sys.argv:
    e3nn.set_optimization_defaults(jit_script_fx=False)
if "--control" in sys.argv:
    module = o3.Linear("1o", "1o")
else:
    module = o3.SphericalHarmonics([0, 1, 2], normalize=True)

file = io.BytesIO()
torch.save(module, file)
file.seek(0)
loaded = torch.load(file, weights_only=False)

vectors = torch.tensor([[1.0, 2.0, 3.0]])
assert torch.allclose(loaded(vectors), module(vectors))
print("ok")
