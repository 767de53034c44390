title: "transformers 4 cannot load a tokenizer that transformers 5 saved: a list has no attribute `keys`"
impact: crash
intended: true
cause: >-
  transformers 5 saves further special tokens as a list under `extra_special_tokens`. From 4.47.0, transformers 4 reads that key as a
  mapping from names to tokens.
note: Before 4.47.0, the key is ignored. Without protobuf, an ImportError that asks for it follows, and misleads.
links:
  - https://github.com/ml-explore/mlx-lm/issues/661
  - https://github.com/modelscope/ms-swift/issues/8186
  - https://github.com/huggingface/transformers/pull/45566
python: "3.11"
reported: {transformers: 4.57.6}
causes: [transformers]
cells:
  - {transformers: 4.46.3}
  - {transformers: 4.47.0}
  - {transformers: 5.0.0}
cpu_only: true
triggers: [transformers.PreTrainedTokenizerBase]
signature:
  exception: AttributeError
  message: "'list' object has no attribute 'keys'"
  frames: ["transformers/tokenization_utils_base.py:_set_model_specific_special_tokens"]
control: [--control]
workaround:
  args: [--control]
  advice: In `tokenizer_config.json`, rename `extra_special_tokens` to `additional_special_tokens`.
