title: A tokenizer saved by transformers 4 silently loses its `additional_special_tokens`
impact: wrong-result
cause: >-
  From transformers 5.1.0, loading moves `additional_special_tokens` to `extra_special_tokens` with `setdefault`. Later
  releases of transformers 4 save an empty `extra_special_tokens` beside the list, so the list is popped and thrown away.
  Its tokens are then missing from `all_special_tokens` and `all_special_ids`. 5.18.0 replaces an empty value.
links:
  - https://github.com/huggingface/transformers/issues/47838
  - https://github.com/huggingface/transformers/pull/47848
python: "3.11"
reported: {transformers: 5.1.0}
causes: [transformers]
cells:
  - {transformers: 5.0.0}
  - {transformers: 5.17.0}
  - {transformers: 5.18.0}
cpu_only: true
triggers: [transformers.PreTrainedTokenizerBase]
signature:
  exception: AssertionError
  message: the additional special token is missing from all_special_ids
control: [--control]
workaround:
  args: [--workaround]
  advice: Pass the list to `from_pretrained` as `extra_special_tokens`.
