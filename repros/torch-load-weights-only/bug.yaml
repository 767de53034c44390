title: "From torch 2.6, a checkpoint with anything but tensors no longer loads: weights only load failed"
impact: crash
intended: true
cause: >-
  Unpickling can run any code, so torch 2.6.0 made `weights_only=True` the default of `torch.load`. That refuses every class that is not on its
  list, such as the `argparse.Namespace` or numpy values in many checkpoints. The change is meant, and stays.
links:
  - https://github.com/pytorch/pytorch/pull/137602
  - https://github.com/pytorch/pytorch/releases/tag/v2.6.0
python: "3.11"
reported: {torch: 2.6.0}
causes: [torch]
cells:
  - {torch: 2.5.1}
  - {torch: 2.11.0}
cpu_only: true
triggers:
  - torch.load(not weights_only)
signature:
  exception: UnpicklingError
  message: Weights only load failed[\s\S]*Unsupported global
control: [--control]
workaround:
  args: [--workaround]
  advice: >-
    Allow the class that the error names with `torch.serialization.add_safe_globals`. Pass `weights_only=False` only for a file that you trust.
