title: A torch that was built for numpy 1 cannot hand a tensor to numpy 2
impact: crash
cause: >-
  numpy 2 changed its binary interface, and torch 2.3.0 is the first release built for it. Earlier ones put no
  bound on numpy, so an installer pairs them freely. They import with only a warning, and fail at the first
  `Tensor.numpy()`.
note: >-
  The report pinned torch 2.0.1. On Windows, later wheels were affected too.
links:
  - https://github.com/pytorch/pytorch/issues/132179
  - https://github.com/pytorch/pytorch/issues/107302
  - https://github.com/pytorch/pytorch/issues/131668
reported: {torch: 2.0.0, numpy: 2.0.0}
causes: [torch, numpy]
cells:
  - {numpy: 1.26.4}
  - {torch: 2.2.2}
  - {torch: 2.3.0}
waive: [torch-numpy]
cpu_only: true
triggers: [torch]
signature:
  exception: RuntimeError
  message: Numpy is not available
control: [--control]
workaround:
  args: [--workaround]
  advice: Pin `numpy<2`. Where that is not possible, copy through a list with `numpy.array(tensor.tolist())`.
