title: With label smoothing, cross-entropy silently counts padding
impact: wrong-result
cause: >-
  The smoothed loss has a term for the target class and a uniform term over all classes. Only the first leaves
  out targets equal to the default `ignore_index`, -100. So the logits of padded positions change the loss.
note: >-
  `label_smoothing` is new in torch 1.10.0, so the control cannot run on 1.9. The thread first notices the fix
  in 1.12. The linked pull request, for a related error with class weights, is older than 1.11.
links:
  - https://github.com/pytorch/pytorch/issues/73205
  - https://github.com/pytorch/pytorch/pull/69511
reported: {torch: 1.10.2}
causes: [torch]
cells:
  - {torch: 1.10.0}
  - {torch: 1.11.0}
triggers:
  - torch.nn.CrossEntropyLoss(label_smoothing|6!=0|0.0)
  - torch.nn.functional.cross_entropy(label_smoothing|8!=0|0.0)
  - "*(label_smoothing!=0|0.0|None) and torch"
signature:
  exception: AssertionError
  message: 'smoothed loss is [\d.]+, but the real targets give'
control: [--control]
workaround:
  args: [--workaround]
  advice: Drop the ignored rows from the logits and the targets before computing the loss.
