title: peft 0.16 and 0.17 cannot be imported with transformers 5, which has no `HybridCache`
impact: import-error
cause: >-
  peft 0.16.0 imports `HybridCache` as it loads, for prefix tuning of Gemma, and does not cap transformers. transformers 5.0.0
  removed the class. peft 0.18.0 imports it only beside a transformers that has it.
links:
  - https://github.com/huggingface/peft/issues/3333
  - https://github.com/huggingface/transformers/issues/44351
  - https://github.com/huggingface/peft/pull/2735
python: "3.11"
reported: {torch: 2.4.1, transformers: 5.0.0, peft: 0.17.1}
causes: [peft, transformers]
cells:
  - {peft: 0.15.2}
  - {peft: 0.16.0}
  - {peft: 0.18.0}
  - {transformers: 4.57.6}
waive: [imports]
cpu_only: true
triggers: [peft]
signature:
  exception: ImportError
  message: cannot import name 'HybridCache' from 'transformers'
  frames: ["peft/peft_model.py:<module>"]
control: [--control]
workaround:
  advice: To keep that peft, pin `transformers<5`.
