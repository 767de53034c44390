title: trl 0.7 cannot be imported with transformers 4.39, which has no `top_k_top_p_filtering`
impact: import-error
cause: >-
  trl imports `top_k_top_p_filtering` as it loads, and does not cap transformers. transformers 4.39.0 removed the function.
  trl 0.8.0 has one of its own.
links:
  - https://github.com/huggingface/trl/issues/1409
  - https://github.com/bigcode-project/starcoder2/issues/25
  - https://github.com/huggingface/trl/pull/1415
python: "3.11"
reported: {torch: 2.4.1, transformers: 4.39.0, trl: 0.7.11}
causes: [trl, transformers]
cells:
  - {trl: 0.7.0}
  - {trl: 0.8.0}
  - {transformers: 4.38.2}
waive: [imports]
cpu_only: true
triggers: [trl]
signature:
  exception: ImportError
  message: cannot import name 'top_k_top_p_filtering' from 'transformers'
  frames: ["trl/core.py:<module>"]
control: [--control]
workaround:
  advice: To keep that trl, pin `transformers<4.39`.
