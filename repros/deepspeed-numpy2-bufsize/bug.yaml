title: deepspeed cannot be imported with numpy 2, which has no `BUFSIZE`
impact: import-error
cause: >-
  The autotuner imports `BUFSIZE` from numpy, and loads with the package. numpy 2.0.0 removed the constant, and deepspeed does not cap
  numpy. deepspeed 0.14.4 uses one of its own.
links:
  - https://github.com/deepspeedai/DeepSpeed/pull/5680
  - https://github.com/deepspeedai/DeepSpeed/pull/5686
python: "3.11"
reported: {torch: 2.3.1, deepspeed: 0.14.3, numpy: 2.0.0}
causes: [deepspeed, numpy]
cells:
  - {deepspeed: 0.14.0}
  - {deepspeed: 0.14.4}
  - {numpy: 1.26.4}
waive: [imports]
cpu_only: true
triggers: [deepspeed]
signature:
  exception: ImportError
  message: cannot import name 'BUFSIZE' from 'numpy'
  frames: ["deepspeed/autotuning/scheduler.py:<module>"]
control: [--control]
workaround:
  args: [--workaround]
  advice: Pin `numpy<2`, or set `numpy.BUFSIZE = 8192` before you import deepspeed.
