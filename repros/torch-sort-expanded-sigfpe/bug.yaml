title: A stable sort of an expanded scalar kills the process
impact: crash
cause: >-
  The CPU sort finds the distance between two elements by dividing their offset by the stride. An expanded
  scalar has a stride of zero, so the integer division raises SIGFPE.
note: The report names a nightly build of December 2022, between torch 1.13 and 2.0.
links:
  - https://github.com/pytorch/pytorch/issues/91420
  - https://github.com/pytorch/pytorch/pull/91752
reported: {torch: 1.13.1}
causes: [torch]
cells:
  - {torch: 1.11.0}
  - {torch: 1.12.0}
  - {torch: 2.0.0}
cpu_only: true
triggers:
  - torch.{sort,argsort,msort}
  - torch.Tensor.{sort,argsort,msort}
signature:
  signal: SIGFPE
control: [--control]
workaround:
  args: [--workaround]
  advice: Sort `tensor.clone(memory_format=torch.contiguous_format)`, which has no zero strides.
