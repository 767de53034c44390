title: deepspeed 0.15 rejects the `stage3_prefetch_bucket_size` that transformers fills in for `auto`
impact: crash
cause: >-
  transformers replaces `auto` with 0.9 times the square of the hidden size, which is seldom whole. deepspeed 0.15.0 moved to
  pydantic 2, which refuses to round it. transformers 4.45.0 rounds it first.
links:
  - https://github.com/deepspeedai/DeepSpeed/issues/6525
  - https://github.com/hiyouga/LlamaFactory/issues/5252
  - https://github.com/huggingface/transformers/pull/33402
python: "3.11"
reported: {torch: 2.4.1, deepspeed: 0.15.0, transformers: 4.44.2}
causes: [deepspeed, transformers]
cells:
  - {deepspeed: 0.14.5}
  - {transformers: 4.45.0}
with: [accelerate]
cpu_only: true
triggers:
  - "*(stage3_prefetch_bucket_size=auto)"
  - transformers.HfTrainerDeepSpeedConfig and *(stage3_prefetch_bucket_size)
  - transformers.Trainer and *(not zero_optimization)
signature:
  exception: ValidationError
  message: stage3_prefetch_bucket_size\s+Input should be a valid integer, got a number with a fractional part
control: [--control]
workaround:
  args: [--control]
  advice: Give `stage3_prefetch_bucket_size` a whole number in place of `auto`.
