title: Under autocast, a `no_grad` pass silently stops the same layers from training
impact: wrong-result
cause: >-
  Autocast caches the low-precision copy of each weight until its block ends. A copy made under `no_grad` has no
  link to the weight, and a later pass in the same block reuses it. The weight then gets no gradient. If any
  other parameter gets one, `backward()` raises no error.
note: >-
  The reports use a GPU, and go back to torch 1.9.0. The script needs `torch.autocast`, so its control cannot
  run before 1.10.
links:
  - https://github.com/pytorch/pytorch/issues/65766
  - https://github.com/pytorch/pytorch/issues/105211
  - https://github.com/pytorch/pytorch/issues/112583
  - https://github.com/pytorch/pytorch/issues/120483
  - https://github.com/pytorch/pytorch/pull/165068
reported: {torch: 2.1.0}
causes: [torch]
cells:
  - {torch: 1.10.0}
  - {torch: 2.10.0}
  - {torch: 2.11.0}
  - {torch: 2.13.0}
triggers:
  - torch.autocast and torch.Tensor.backward
  - torch.autocast and torch.autograd.{backward,grad}
signature:
  exception: AssertionError
  message: the weight got no gradient under autocast
control: [--control]
workaround:
  args: [--workaround]
  advice: Call `torch.clear_autocast_cache()` after the `no_grad` pass, or give autocast `cache_enabled=False`.
