title: "Before torch 2.7, peft 0.19.0 builds no adapter: torch has no attribute `float8_e8m0fnu`"
impact: crash
cause: >-
  To see whether an adapter needs upcasting, peft 0.19.0 looks up each 8-bit float type in torch. The last of them came with torch
  2.7.0, and peft allows 1.13. peft 0.19.1 skips those that are missing.
links:
  - https://github.com/huggingface/peft/pull/3055
  - https://github.com/huggingface/peft/pull/3168
python: "3.11"
reported: {torch: 2.6.0, peft: 0.19.0}
causes: [peft, torch]
cells:
  - {peft: 0.18.1}
  - {peft: 0.19.1}
  - {torch: 2.4.1}
  - {torch: 2.7.0}
cpu_only: true
triggers:
  - peft.*{get_peft_model,inject_adapter_in_model}
  - peft.*{Model,Config}*
  - transformers.PreTrainedModel.{add_adapter,load_adapter}
signature:
  exception: AttributeError
  message: module 'torch' has no attribute 'float8_\w+'
  frames: ["peft/tuners/tuners_utils.py:cast_adapter_dtype"]
control: [--control]
workaround:
  args: [--control]
  advice: Pass `autocast_adapter_dtype=False`.
