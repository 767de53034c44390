title: Validation in the middle of gradient accumulation erases the gradients gathered so far
impact: wrong-result
cause: >-
  The validation loop zeroes the model's gradients as it starts. Where `val_check_interval` is no multiple of
  `accumulate_grad_batches`, the batches since the last step are lost. pytorch-lightning 2.1.0 keeps gradients that are still
  being accumulated.
links:
  - https://github.com/Lightning-AI/pytorch-lightning/pull/18710
python: "3.11"
reported: {torch: 2.4.1, pytorch-lightning: 2.0.9.post0}
causes: [pytorch-lightning]
cells:
  - {pytorch-lightning: 1.9.0}
  - {pytorch-lightning: 2.1.0}
cpu_only: true
triggers:
  - pytorch_lightning.Trainer(val_check_interval)
  - "*(val_check_interval) and pytorch_lightning.Trainer"
signature:
  exception: AssertionError
  message: the step used 1 of the 4 batches
control: [--control]
workaround:
  args: [--control]
  advice: Make `val_check_interval` a multiple of `accumulate_grad_batches`.
