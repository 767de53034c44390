title: Resuming `ExponentialLR` with `last_epoch` silently decays the rate once too often
impact: wrong-result
cause: >-
  A scheduler's constructor takes one step. `ExponentialLR` multiplies the optimizer's current rate by `gamma`
  at every step but that of epoch 0. A restored optimizer already holds the decayed rate, so each resumption
  adds a decay, and the rate stays below the schedule from then on.
note: The report is from May 2023, and the fix from 2025.
links:
  - https://github.com/pytorch/pytorch/issues/102261
  - https://github.com/pytorch/pytorch/pull/149312
reported: {torch: 2.0.1}
causes: [torch]
cells:
  - {torch: 1.9.0}
  - {torch: 2.7.1}
  - {torch: 2.8.0}
cpu_only: true
triggers:
  - torch.optim.lr_scheduler.ExponentialLR(last_epoch|3!=-1)
signature:
  exception: AssertionError
  message: 'the rate after five epochs is 0\.015625, not 0\.03125'
control: [--control]
workaround:
  args: [--workaround]
  advice: Build the scheduler without `last_epoch`, then load the state dicts of the optimizer and the scheduler.
