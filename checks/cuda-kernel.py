# /// script
# [tool.fixedin]
# packages = ["torch"]
# gpu = true
# ///
"""A real kernel runs on each GPU given. is_available() is true even where the build has none for it.

The last line of output is JSON: the architectures in this build of torch, and the number of GPUs tried.
"""

import json
import os

import torch

if not torch.cuda.is_available():
    raise RuntimeError(f"torch {torch.__version__} (CUDA {torch.version.cuda}) can use no GPU here")

count = torch.cuda.device_count()
given = len(os.environ["CUDA_VISIBLE_DEVICES"].split(","))
if count != given:
    raise RuntimeError(f"torch {torch.__version__} counts {count} GPUs, and was given {given}")

for gpu in range(count):
    numbers = torch.tensor([[1.0, 2.0], [3.0, 4.0]], device=f"cuda:{gpu}")
    result = (numbers @ numbers + 1).tolist()  # cuBLAS, then one of torch's own kernels
    assert result == [[8.0, 11.0], [16.0, 23.0]], f"GPU {gpu} computed {result}"
    # From torch 2.13 an outer product goes to Triton, which needs a C compiler.
    result = torch.bmm(numbers.view(2, 2, 1), numbers.view(2, 1, 2))[1].tolist()
    assert result == [[9.0, 12.0], [12.0, 16.0]], f"GPU {gpu} computed {result}"

print(json.dumps({"kernels": torch.cuda.get_arch_list(), "gpus": count}))
