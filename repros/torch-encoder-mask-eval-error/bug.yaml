title: A transformer layer rejects its attention mask in inference on a CPU
impact: crash
cause: >-
  In eval mode with gradients off, torch 1.12.0 sends a `batch_first` `TransformerEncoderLayer` down a native
  fast path. On a CPU that path expects a mask with one row for each sample, and so rejects a square `src_mask`.
  The fix keeps calls that have such a mask off the fast path.
links:
  - https://github.com/pytorch/pytorch/issues/81129
  - https://github.com/pytorch/pytorch/issues/114459
  - https://github.com/pytorch/pytorch/pull/81277
reported: {torch: 1.12.0}
causes: [torch]
cells:
  - {torch: 1.11.0}
  - {torch: 1.12.1}
cpu_only: true
triggers:
  - torch.nn.TransformerEncoderLayer(batch_first!=False)
signature:
  exception: RuntimeError
  message: 'Expected attn_mask->sizes\(\)\[0\] == batch_size'
control: [--control]
workaround:
  args: [--workaround]
  advice: Call the layer outside `torch.no_grad()`, with parameters that require gradients. That costs memory.
