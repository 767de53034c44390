title: "`Trainer` fails at its first step: `AdamW` has no attribute `train`"
impact: crash
cause: >-
  For schedule-free optimizers, accelerate 0.30.0 gave its optimizer wrapper a `train` method, which calls that of the optimizer.
  From transformers 4.45.0, `Trainer` calls `train` on any optimizer that has it, and the wrapper always does. accelerate 0.34.0
  looks before it passes the call on.
links:
  - https://github.com/huggingface/transformers/issues/33620
  - https://github.com/hiyouga/LlamaFactory/issues/5402
  - https://github.com/huggingface/accelerate/pull/3055
python: "3.11"
reported: {torch: 2.4.1, transformers: 4.45.0, accelerate: 0.33.0}
causes: [accelerate, transformers]
cells:
  - {accelerate: 0.29.3}
  - {accelerate: 0.30.0}
  - {accelerate: 0.34.0}
  - {transformers: 4.44.2}
cpu_only: true
triggers: [transformers.Trainer]
signature:
  exception: AttributeError
  message: "'\\w+' object has no attribute 'train'"
  frames: ["accelerate/optimizer.py:train"]
control: [--control]
workaround:
  advice: Ask for `accelerate>=0.34` yourself.
