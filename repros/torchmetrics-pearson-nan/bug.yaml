title: "`PearsonCorrCoef` silently gives NaN if its first batch holds one sample"
impact: wrong-result
cause: >-
  From torchmetrics 1.0.0, the first update starts the running variance from `var()` of its batch. The unbiased
  variance of one sample is NaN, and every later update adds to it. torchmetrics 1.1.1 uses the running formula
  for a batch of one.
links:
  - https://github.com/Lightning-AI/torchmetrics/issues/2014
  - https://github.com/Lightning-AI/torchmetrics/pull/1729
  - https://github.com/Lightning-AI/torchmetrics/pull/2019
reported: {torch: 2.0.0, torchmetrics: 1.0.3}
causes: [torchmetrics]
cells:
  - {torchmetrics: 0.11.4}
  - {torchmetrics: 1.0.0}
  - {torchmetrics: 1.1.0}
  - {torchmetrics: 1.1.1}
cpu_only: true
triggers:
  - torchmetrics.{Pearson,Concordance}CorrCoef
  - torchmetrics.functional.*{pearson,concordance}_corrcoef
signature:
  exception: AssertionError
  message: the correlation of a straight line came out as nan
control: [--control]
workaround:
  args: [--workaround]
  advice: Give the first update after each reset at least two samples.
