# /// script
# [tool.fixedin]
# packages = ["torch", "numpy"]
# shared = true
# ///
"""torch and numpy exchange a tensor. A torch built for another numpy imports with only a warning."""

import numpy
import torch

doubled = (torch.from_numpy(numpy.array([1.0, 2.0, 3.0])) * 2).numpy()
assert doubled.tolist() == [2.0, 4.0, 6.0], doubled
