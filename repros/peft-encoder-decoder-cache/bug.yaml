title: peft 0.14 cannot be imported with a transformers that has no `EncoderDecoderCache`
impact: import-error
cause: >-
  From 0.14.0, peft imports the cache classes of transformers as it loads, for prefix tuning. `EncoderDecoderCache` came
  with transformers 4.43.0, and peft asks for no version. transformers imports peft if it is there, so its `Trainer` fails too.
links:
  - https://github.com/huggingface/peft/issues/2292
  - https://github.com/haotian-liu/LLaVA/issues/1794
  - https://github.com/huggingface/peft/pull/2096
python: "3.11"
reported: {torch: 2.4.1, transformers: 4.42.4, peft: 0.14.0}
causes: [peft, transformers]
cells:
  - {peft: 0.13.2}
  - {transformers: 4.30.0}
  - {transformers: 4.43.0}
waive: [imports]
cpu_only: true
triggers: [peft]
signature:
  exception: ImportError
  message: cannot import name '(EncoderDecoder)?Cache' from 'transformers'
  frames: ["peft/peft_model.py:<module>"]
control: [--control]
workaround:
  advice: To keep an older transformers, pin `peft<0.14`.
