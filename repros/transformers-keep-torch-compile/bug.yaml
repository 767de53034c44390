title: "`Trainer` passes accelerate an argument that the releases it allows do not all have"
impact: crash
cause: >-
  From transformers 4.52.0, `Trainer` calls `unwrap_model(model, keep_torch_compile=False)` before it trains.
  That argument came with accelerate 1.3.0, but transformers 4.52 asks only for 0.26.0. So the pair installs
  and imports, and fails at `train()`.
note: >-
  transformers 5.27.1 still makes the call, and asks only for accelerate 1.1.0. transformers 4.52.0 is yanked.
  The control cannot build a `Trainer` with transformers 4.32 to 4.39 beside accelerate 1, or with 4.52 beside
  accelerate before 0.26. 4.51.3 accepts torch 1.13 and 2.0, but its `Trainer` uses parts of torch that they lack.
links:
  - https://github.com/hiyouga/LlamaFactory/issues/8451
  - https://github.com/huggingface/transformers/pull/37725
  - https://github.com/huggingface/transformers/pull/38339
  - https://github.com/huggingface/accelerate/pull/3282
python: "3.11"
reported: {torch: 2.13.0, transformers: 4.52.1, accelerate: 1.2.1}
causes: [transformers, accelerate]
cells:
  - {transformers: 4.51.3}
  - {transformers: 4.52.0}
  - {accelerate: 1.3.0}
triggers: [transformers.Trainer]
signature:
  exception: TypeError
  message: unwrap_model\(\) got an unexpected keyword argument 'keep_torch_compile'
  frames: ["transformers/trainer.py:_wrap_model"]
control: [--control]
workaround:
  advice: Ask for `accelerate>=1.3.0` yourself.
