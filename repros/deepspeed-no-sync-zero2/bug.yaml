title: "From deepspeed 0.16, gradient accumulation under ZeRO 2 or 3 fails: `no_sync` is incompatible"
impact: crash
cause: >-
  Between steps, accelerate enters the model's `no_sync`, if it has one. deepspeed 0.16.0 gave its engine one, which refuses
  partitioned gradients. accelerate 1.9.0 leaves it out under those stages.
note: The `Trainer` of transformers 4.46 and 4.47.0 reaches it through the same method of accelerate.
links:
  - https://github.com/yuanzhoulvpi2017/zero_nlp/issues/204
  - https://github.com/deepspeedai/DeepSpeed/pull/6675
  - https://github.com/huggingface/accelerate/pull/3656
python: "3.11"
reported: {torch: 2.4.1, deepspeed: 0.16.0, accelerate: 1.8.1}
causes: [deepspeed, accelerate]
cells:
  - {deepspeed: 0.15.4}
  - {accelerate: 1.9.0}
with: [transformers]  # accelerate looks up its version
cpu_only: true
launcher: torchrun
processes: 2
triggers:
  - accelerate.Accelerator.{accumulate,no_sync} and *(zero_optimization) and *(stage=2|3)
  - accelerate.Accelerator.{accumulate,no_sync} and *(zero_stage=2|3)
  - accelerate.Accelerator.{accumulate,no_sync} and *(not zero_optimization|zero_stage)
signature:
  exception: AssertionError
  message: no_sync context manager is incompatible with gradient partitioning logic of ZeRO stage \d
control: [--control]
workaround:
  args: [--control]
  advice: Pass `GradientAccumulationPlugin(sync_each_batch=True)` to `Accelerator`, or pin `deepspeed<0.16`.
