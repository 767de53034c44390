"""scaled_dot_product_attention gives NaN for a query that may attend to nothing.

python repro.py               causal attention with left padding: NaN reaches the real tokens
python repro.py --control     no padding
python repro.py --workaround  unmask the diagonal
"""

import sys

import torch

torch.manual_seed(0)
tokens = torch.randn(1, 1, 4, 8, requires_grad=True)
mask = torch.ones(4, 4, dtype=torch.bool).tril()
if "--control" not in sys.argv:
    mask[:, 0] = False
if "--workaround" in sys.argv:
    mask |= torch.eye(4, dtype=torch.bool)

output = torch.nn.functional.scaled_dot_product_attention(tokens, tokens, tokens, attn_mask=mask)
output[:, :, 1:].sum().backward()
assert tokens.grad[:, :, 1:].isfinite().all(), "the real tokens have NaN gradients"
print("ok")
