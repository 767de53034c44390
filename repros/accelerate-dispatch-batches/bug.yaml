title: An older `Trainer` cannot be built with accelerate 1, which does not take `dispatch_batches`
impact: crash
cause: >-
  From transformers 4.32.0, `Trainer` passes `dispatch_batches` to `Accelerator`, and does not cap accelerate. accelerate 1.0.0 takes
  it only inside a `DataLoaderConfiguration`. transformers 4.40.0 builds one.
links:
  - https://github.com/instructlab/instructlab/issues/2542
  - https://github.com/huggingface/accelerate/pull/3098
python: "3.11"
reported: {torch: 2.4.1, transformers: 4.39.3, accelerate: 1.0.0}
causes: [accelerate, transformers]
cells:
  - {accelerate: 0.34.2}
  - {transformers: 4.31.0}
  - {transformers: 4.32.0}
  - {transformers: 4.40.0}
cpu_only: true
triggers: [transformers.Trainer]
signature:
  exception: TypeError
  message: __init__\(\) got an unexpected keyword argument '(dispatch_batches|even_batches)'
control: [--control]
workaround:
  advice: To keep that transformers, pin `accelerate<1`.
