title: A model that is unwrapped and prepared again silently loses mixed precision
impact: wrong-result
cause: >-
  From accelerate 1.14.0, `prepare` returns a model untouched if it is marked as prepared.
  `unwrap_model(keep_fp32_wrapper=False)` takes autocast off the model's `forward` but leaves the mark. So the
  next `prepare` does not put autocast back, and the model computes in fp32.
note: >-
  It came with the fix for accelerate-prepare-recursion. No upstream report is known; the link is to that fix.
  In accelerate 0.20.3 and 0.21.0 the same steps raise an error instead, because the model's `forward` ends up
  unbound.
links:
  - https://github.com/huggingface/accelerate/pull/3977
python: "3.11"
reported: {torch: 2.13.0, accelerate: 1.14.0}
causes: [accelerate]
cells:
  - {accelerate: 1.13.0}
  - {accelerate: 1.16.0}
triggers:
  - accelerate.Accelerator.unwrap_model(keep_fp32_wrapper|2!=True)
  - accelerate.*extract_model_from_parallel(keep_fp32_wrapper|2!=True)
signature:
  exception: AssertionError
  message: 'asked for torch\.b?float16, computed in torch\.float32'
control: [--control]
workaround:
  args: [--workaround]
  advice: Call the model inside `with accelerator.autocast():`, or unwrap it with `keep_fp32_wrapper=True`.
