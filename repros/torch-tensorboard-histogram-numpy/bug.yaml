title: "With numpy 1.24, `add_histogram` fails: no loop matching the signature for ufunc greater"
impact: crash
cause: >-
  torch asks `numpy.greater` for an integer result. numpy 1.24.0 allows a comparison only a boolean one, and torch does not declare numpy.
  torch 2.0.0 leaves the type out.
links:
  - https://github.com/pytorch/pytorch/issues/91516
  - https://github.com/pytorch/pytorch/issues/93017
python: "3.10"
reported: {torch: 1.13.1, numpy: 1.24.0}
causes: [torch, numpy]
cells:
  - {torch: 1.12.0}
  - {torch: 2.0.0}
  - {numpy: 1.23.5}
with: [tensorboard, six]
cpu_only: true
triggers:
  - torch.utils.tensorboard.SummaryWriter.add_histogram
  - torch.utils.tensorboard.summary.{histogram,make_histogram}
signature:
  match: "TypeError: No loop matching the specified signature and casting was found for ufunc greater"
  frames: ["torch/utils/tensorboard/summary.py:make_histogram"]
control: [--control]
workaround:
  advice: Pin `numpy<1.24`.
