title: Gradient accumulation silently shrinks the gradient by the number of steps
impact: wrong-result
cause: >-
  `Trainer` scales the loss for accumulation itself. From transformers 5.2.0 it also hands the number of steps to
  accelerate, whose `backward` divides by it once more. The fix always hands accelerate a 1.
note: >-
  We found no upstream report for these releases. The linked issue describes the same two divisions in an
  earlier one. The script uses SGD, where the step shrinks with the gradient; Adam mostly cancels a constant factor,
  so there it shows in `grad_norm` and in clipping. 4.46.3 and 4.47.1 have the opposite fault: they scale the loss
  only after `backward`, so the gradient is doubled (pull request 35207). transformers 5.2.0 needs torch 2.4, so
  beside an older torch the cells move to releases from before the bug.
links:
  - https://github.com/huggingface/transformers/blob/v5.2.0/src/transformers/trainer.py#L757
  - https://github.com/huggingface/transformers/issues/40709
  - https://github.com/huggingface/transformers/pull/35207
python: "3.11"
reported: {torch: 2.13.0, transformers: 5.2.0}
causes: [transformers]
with: [accelerate]
triggers:
  - transformers.*TrainingArguments(gradient_accumulation_steps!=1) and transformers.Trainer
  - "*(gradient_accumulation_steps!=1) and transformers.Trainer"
signature:
  exception: AssertionError
  message: the gradient is 0\.50 times that of the full batch
control: [--control]
workaround:
  args: [--workaround]
  advice: Set `trainer.accelerator.gradient_accumulation_steps = 1` before `train()`.
