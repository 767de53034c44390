title: Resumed in the middle of a later epoch on one process, a seedable sampler goes on in the order of the first
impact: wrong-result
cause: >-
  `skip_first_batches` builds a new loader, which starts at epoch 0. From accelerate 1.7.0 it passes that on to a sampler that has
  `set_epoch`, if there is one process. So the rest of the epoch repeats some samples and misses others. accelerate 1.15.0 carries the epoch over.
note: >-
  It takes one process, and a sampler that has `set_epoch`, as with `use_seedable_sampler=True`, which is off by default. With several
  processes the loader does not reach the sampler, which keeps its epoch. A caller that sets the epoch after skipping, as the `Trainer` of
  transformers 5.3.0 does, is safe too.
links:
  - https://github.com/huggingface/accelerate/pull/3556
  - https://github.com/huggingface/accelerate/pull/4071
python: "3.11"
reported: {torch: 2.4.1, accelerate: 1.14.0}
causes: [accelerate]
cells:
  - {accelerate: 1.6.0}
  - {accelerate: 1.7.0}
  - {accelerate: 1.15.0}
cpu_only: true
triggers:
  - accelerate.*skip_first_batches
  - accelerate.Accelerator.skip_first_batches
signature:
  exception: AssertionError
  message: after resuming, \d+ samples of the epoch come twice
control: [--control]
workaround:
  args: [--workaround]
  advice: Call `set_epoch` on the loader that `skip_first_batches` returns.
