title: peft 0.15 cannot be imported with an accelerate that it allows, which has no `clear_device_cache`
impact: import-error
cause: >-
  From 0.15.0, peft imports `clear_device_cache` as it loads. The function came with accelerate 0.32.0, but peft asks only
  for 0.21.0. transformers and diffusers import peft if it is there, so they fail too.
links:
  - https://github.com/nullquant/ComfyUI-BrushNet/issues/183
  - https://github.com/VectorSpaceLab/OmniGen/issues/210
  - https://github.com/huggingface/peft/pull/2396
  - https://github.com/huggingface/accelerate/pull/2857
python: "3.11"
reported: {torch: 2.4.1, accelerate: 0.31.0, peft: 0.15.0}
causes: [peft, accelerate]
cells:
  - {peft: 0.14.0}
  - {peft: 0.18.1}
  - {accelerate: 0.21.0}
  - {accelerate: 0.32.0}
waive: [imports]
cpu_only: true
triggers: [peft]
signature:
  exception: ImportError
  message: cannot import name 'clear_device_cache' from 'accelerate.utils.memory'
  frames: ["peft/utils/loftq_utils.py:<module>"]
control: [--control]
workaround:
  advice: To keep an older accelerate, pin `peft<0.15`.
