title: trl 0.12.2 passes `processing_class` to a `Trainer` that does not have it
impact: crash
cause: >-
  trl 0.12 hands its tokenizer to `Trainer` as `processing_class`, a name that came with transformers 4.46.0. trl 0.12.2 replaced
  its minimum for transformers with a cap, so it alone installs beside older releases.
links:
  - https://github.com/oumi-ai/oumi/pull/882
  - https://github.com/huggingface/trl/pull/2245
python: "3.11"
reported: {torch: 2.4.1, transformers: 4.45.2, trl: 0.12.2}
causes: [trl, transformers]
cells:
  - {transformers: 4.46.0}
  - {trl: 0.12.1}
  - {trl: 0.13.0}
cpu_only: true
triggers:
  - trl.*Trainer
signature:
  exception: TypeError
  message: ^Trainer.__init__\(\) got an unexpected keyword argument 'processing_class'
control: [--control]
workaround:
  advice: Ask for `transformers>=4.46` yourself.
