title: "`DPOTrainer` fails at its first step with transformers 4.46: a generator has no attribute `generate`"
impact: crash
cause: >-
  transformers 4.46.0 gave `Trainer` a method `get_batch_samples`, which fetches the batches of a step. trl's preference trainers
  already had one of that name, which generates text, and so they override it. trl 0.12.0 renames its own.
note: From transformers 4.50, the call has one more argument, and the error is a TypeError. transformers 4.46.0 is yanked.
links:
  - https://github.com/huggingface/trl/issues/2292
  - https://github.com/jingyaogong/minimind/issues/141
  - https://github.com/huggingface/trl/pull/2246
python: "3.11"
reported: {torch: 2.4.1, transformers: 4.46.0, trl: 0.11.4}
causes: [trl, transformers]
cells:
  - {trl: 0.12.0}
  - {transformers: 4.45.2}
cpu_only: true
triggers:
  - trl.{DPO,CPO,ORPO,KTO,BCO}Trainer
signature:
  match: >-
    'generator' object has no attribute 'generate'|Trainer.get_batch_samples\(\) takes 3 positional arguments but 4 were given
control: [--control]
workaround:
  advice: To keep that trl, pin `transformers<4.46`.
