# /// script
# [tool.fixedin]
# packages = ["torch", "e3nn"]
# stack = true
# ///
"""Fit an equivariant layer to the cross product, and see that it holds for vectors that it never saw."""

import torch
from e3nn import o3

torch.manual_seed(0)
device = "cuda" if torch.cuda.is_available() else "cpu"
layer = o3.FullyConnectedTensorProduct("1o", "1o", "1e").to(device)
optimizer = torch.optim.SGD(layer.parameters(), lr=0.3)


def error():
    left, right = torch.randn(2, 64, 3, device=device)
    return (layer(left, right) - torch.cross(left, right, dim=-1)).square().mean()


before = error().item()
for _ in range(30):
    optimizer.zero_grad()
    error().backward()
    optimizer.step()
after = error().item()
assert after < 1e-4 < before, (before, after)
