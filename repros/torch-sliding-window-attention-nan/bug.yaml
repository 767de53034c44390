title: Sliding-window attention returns NaN for long sequences on a CPU
impact: wrong-result
cause: >-
  The CPU flash attention kernel computes its softmax piece by piece along the keys. Where a mask hides all the
  early keys from a query, it evaluates `exp(-inf - -inf)`, and the NaN reaches the output although later keys
  are visible. Short sequences and plain causal masks are unaffected.
links:
  - https://github.com/pytorch/pytorch/issues/127055
  - https://github.com/pytorch/pytorch/pull/130014
reported: {torch: 2.3.0}
causes: [torch]
cells:
  - {torch: 2.2.2}
  - {torch: 2.4.0}
  - {torch: 2.4.1}
cpu_only: true
triggers:
  - torch.nn.functional.scaled_dot_product_attention(attn_mask|4)
signature:
  exception: AssertionError
  message: 'windowed attention gave NaN for \d+ of 640 tokens'
control: [--control]
workaround:
  args: [--workaround]
  advice: Call `MultiheadAttention` with `need_weights=True`, which avoids the fused kernel.
