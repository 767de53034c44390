"""torch.utils.cpp_extension imports a name that setuptools 70 does not have.

python repro.py            import it: ImportError
python repro.py --control  import torch and setuptools alone
"""

import sys

import setuptools
import torch

assert torch.ones(1).item() == 1
if "--control" not in sys.argv:
    from torch.utils.cpp_extension import CppExtension

    assert isinstance(CppExtension("example", ["example.cpp"]), setuptools.Extension)
print("ok")
