title: deepspeed cannot be imported with torch 2, which has no `torch._six`
impact: import-error
cause: >-
  DeepSpeed takes `inf` from the private module `torch._six`, which torch 2.0 removed. deepspeed 0.8.2 falls
  back on `torch.inf`.
note: >-
  With torch 2.16 the import stops earlier, because `torch.jit.script` is gone.
links:
  - https://github.com/deepspeedai/DeepSpeed/issues/2845
  - https://github.com/deepspeedai/DeepSpeed/pull/2863
python: "3.9"
reported: {torch: 2.0.0, deepspeed: 0.8.1}
causes: [torch, deepspeed]
cells:
  - {deepspeed: 0.8.2}
  - {torch: 1.13.1}
waive: [imports]
triggers: [deepspeed]
signature:
  exception: ModuleNotFoundError
  message: No module named 'torch\._six'
  frames: ["deepspeed/runtime/utils.py:<module>"]
control: [--control]
