title: A float16 model cannot run on the CPU, as `addmm_impl_cpu_` is not implemented for Half
impact: crash
intended: true
cause: >-
  Many models are published in float16, and stay so when they are loaded where there is no GPU. torch has CPU kernels for float16 matrix
  products only from 2.2.0.
note: If you meant to run on a GPU, the model is not on it.
links:
  - https://github.com/huggingface/transformers/issues/27769
  - https://github.com/huggingface/peft/issues/267
  - https://github.com/lm-sys/FastChat/issues/3153
python: "3.11"
reported: {torch: 2.1.2}
causes: [torch]
cells:
  - {torch: 1.13.1}
  - {torch: 2.2.0}
cpu_only: true
triggers:
  - torch.{float16,half,HalfTensor,dtype}
  - torch.Tensor.half
  - "*(dtype|torch_dtype=auto|float16|fp16|half)"
  - "*(torch_dtype)"
  - "*(fp16|fp16_full_eval|half=True)"
signature:
  exception: RuntimeError
  message: '"addmm_impl_cpu_" not implemented for ''Half'''
control: [--control]
workaround:
  args: [--control]
  advice: Call `model.float()` on the CPU.
