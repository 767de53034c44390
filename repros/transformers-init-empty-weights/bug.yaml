title: "Without accelerate, transformers 4.51.0 loads no model: `init_empty_weights` is not defined"
impact: crash
cause: >-
  From 4.51.0, `from_pretrained` always builds the model without weights first. It imports the helper for that from accelerate, and only
  if that is installed. transformers 4.51.1 has one of its own.
links:
  - https://github.com/huggingface/transformers/issues/37311
  - https://github.com/huggingface/transformers/issues/37326
  - https://github.com/huggingface/transformers/pull/37337
python: "3.11"
reported: {torch: 2.4.1, transformers: 4.51.0}
causes: [transformers]
cells:
  - {transformers: 4.50.3}
  - {transformers: 4.51.1}
cpu_only: true
triggers: [transformers.PreTrainedModel]
signature:
  exception: NameError
  message: name 'init_empty_weights' is not defined
  frames: ["transformers/modeling_utils.py:get_init_context"]
control: [--control]
workaround:
  advice: Install accelerate.
