title: In inference, `MultiheadAttention` silently reads an additive mask as a boolean one
impact: wrong-result
cause: >-
  A float `attn_mask` should be added to the attention scores. The fast path, taken for `batch_first`
  self-attention in eval mode with gradients off, converts it to booleans, so every nonzero bias hides its
  position. The output differs from that of training, and is NaN where a row of the mask has no zero. The fix
  keeps float masks off the fast path.
note: >-
  torch 1.12.0 rejects any square mask on this path with a RuntimeError, which is another bug.
  `TransformerEncoderLayer` has a fast path of its own, reported after this fix; the script does not test it.
links:
  - https://github.com/pytorch/pytorch/issues/107084
  - https://github.com/pytorch/pytorch/pull/107641
  - https://github.com/pytorch/pytorch/issues/118628
reported: {torch: 2.0.1}
causes: [torch]
cells:
  - {torch: 1.13.1}
  - {torch: 2.0.0}
  - {torch: 2.1.0}
triggers:
  - torch.nn.MultiheadAttention(batch_first!=False)
signature:
  exception: AssertionError
  message: attention in inference differs from training by
control: [--control]
workaround:
  args: [--workaround]
  advice: Pass `x.clone()` as the key. The fast path needs query, key and value to be the same tensor.
