title: "A Granite config fails to load with `Field 'embedding_multiplier' expected float, got int`"
impact: crash
cause: >-
  transformers 5.4.0 made configs strict dataclasses, whose `float` fields refuse an `int`. Many published configs write
  such values with no decimal point. 5.5.0 widens Granite's multipliers, and several hundred dropout and scaling fields of
  other models, to `float | int`.
note: The fix goes field by field. Others, such as DeepSeek V3's `routed_scaling_factor`, were not widened in 5.5.0.
links:
  - https://github.com/huggingface/transformers/pull/44904
  - https://github.com/huggingface/transformers/pull/45007
  - https://github.com/huggingface/transformers/pull/45019
python: "3.11"
reported: {transformers: 5.4.0}
causes: [transformers]
cells:
  - {transformers: 5.3.0}
  - {transformers: 5.5.0}
cpu_only: true
triggers:
  - transformers.*Config
signature:
  exception: TypeError
  message: Field '(embedding_multiplier|logits_scaling)' expected float, got int
control: [--control]
workaround:
  args: [--workaround]
  advice: Write the value with a decimal point in `config.json`.
