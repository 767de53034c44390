title: Preparing a model again under mixed precision deepens its call stack until it overflows
impact: crash
cause: >-
  Under mixed precision, `Accelerator.prepare(model)` replaces `forward` with a version wrapped in autocast
  and a conversion to fp32. It does so again for a model that it has already prepared. A loop that prepares
  once an epoch gains four frames each time, and meets Python's recursion limit hundreds of epochs in.
note: >-
  The report has no code. Preparing once an epoch is inferred from its frames.
links:
  - https://github.com/huggingface/accelerate/issues/1516
  - https://github.com/huggingface/accelerate/pull/3977
python: "3.10"
reported: {torch: 1.13.1, accelerate: 0.19.0}
causes: [accelerate]
cells:
  - {python: "3.11", torch: 2.13.0, accelerate: 1.13.0}
  - {python: "3.11", torch: 2.13.0, accelerate: 1.14.0}
triggers:
  - accelerate.Accelerator.{prepare,prepare_model}
signature:
  exception: RecursionError
  repeating:
    - accelerate/utils/operations.py:forward
    - accelerate/utils/operations.py:__call__
    - autocast_mode.py:decorate_autocast
control: [--control]
workaround:
  args: [--workaround]
  advice: Prepare each model once, outside the loop. A default `unwrap_model()` does not remove the wrappers.
