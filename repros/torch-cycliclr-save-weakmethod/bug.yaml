title: A checkpoint that holds the state of `CyclicLR` cannot be saved
impact: crash
cause: >-
  torch 1.13.0 made `CyclicLR` keep its built-in scaling function as a `weakref.WeakMethod`. `state_dict()`
  includes that reference, which pickle refuses, so training dies at its first checkpoint. The fix leaves the
  reference out and rebuilds it on loading.
links:
  - https://github.com/pytorch/pytorch/issues/88684
  - https://github.com/pytorch/pytorch/issues/90414
  - https://github.com/Lightning-AI/pytorch-lightning/issues/15901
  - https://github.com/pytorch/pytorch/pull/91400
reported: {torch: 1.13.0}
causes: [torch]
cells:
  - {torch: 1.12.1}
  - {torch: 1.13.1}
  - {torch: 2.0.0}
cpu_only: true
triggers: [torch.optim.lr_scheduler.CyclicLR]
signature:
  exception: TypeError
  message: 'pickle .*WeakMethod'
control: [--control]
workaround:
  args: [--workaround]
  advice: Remove `_scale_fn_ref` from the state dict before saving it. A new scheduler makes its own.
