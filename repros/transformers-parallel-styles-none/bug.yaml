title: "With torch 2.3 or 2.4, transformers 4.52 cannot build a Llama or a Qwen: `NoneType` is not iterable"
impact: crash
cause: >-
  From torch 2.3, a new model checks its tensor-parallel plan against `ALL_PARALLEL_STYLES`, which is `None` before torch 2.5.
  transformers 4.53.0 checks only from 2.5.
note: transformers 4.52.2 fails earlier with these releases of torch, as it imports the model.
links:
  - https://github.com/hiyouga/LlamaFactory/issues/8397
  - https://github.com/huggingface/transformers/issues/38283
  - https://github.com/unslothai/unsloth/issues/2671
python: "3.11"
reported: {torch: 2.4.1, transformers: 4.52.4}
causes: [transformers, torch]
cells:
  - {transformers: 4.51.3}
  - {transformers: 4.52.0}
  - {transformers: 4.52.2}
  - {transformers: 4.53.0}
  - {torch: 2.5.0}
cpu_only: true
triggers: [transformers.PreTrainedModel]
signature:
  exception: TypeError
  message: argument of type 'NoneType' is not iterable
  frames: ["transformers/modeling_utils.py:post_init"]
control: [--control]
workaround:
  args: [--control]
  advice: Set the config's `base_model_tp_plan` to `None` before you load the model.
