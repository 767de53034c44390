title: After `import deepspeed`, a forked process cannot use the GPU
impact: crash
cause: >-
  On import, DeepSpeed calls `torch.cuda.is_available()`, and reads the GPU's properties to see which of its ops
  and Triton kernels can run. Each of these initializes CUDA, which no process that is forked after that can use.
  deepspeed 0.19.3 has torch answer the first through NVML, by setting `PYTORCH_NVML_BASED_CUDA_CHECK=1`, and puts
  the others off until CUDA is in use.
note: >-
  Both reports are older than deepspeed 0.19.2, which is the last release before the fix.
links:
  - https://github.com/deepspeedai/DeepSpeed/issues/7252
  - https://github.com/deepspeedai/DeepSpeed/issues/7918
  - https://github.com/deepspeedai/DeepSpeed/pull/8078
reported: {torch: 2.11.0, deepspeed: 0.19.2}
causes: [deepspeed]
cells:
  - {deepspeed: 0.19.3}
gpus: 1
triggers: [deepspeed]
signature:
  exception: RuntimeError
  message: Cannot re-initialize CUDA in forked subprocess
control: [--control]
workaround:
  args: [--workaround]
  advice: Start workers with the `spawn` method, or import deepspeed only after the fork.
