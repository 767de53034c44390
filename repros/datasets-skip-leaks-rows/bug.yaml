title: "`skip` on a streamed dataset silently yields rows that it should have skipped"
impact: wrong-result
cause: >-
  From datasets 4.8.0, `skip` works on whole Arrow tables. It counts a table that lies entirely within the skipped
  rows, and then falls into the branches that yield it, or its tail. So a training set made with `skip(n)` overlaps
  the validation set made with `take(n)`, once `n` reaches the size of a table. datasets 5.0.0 drops such a table.
links:
  - https://github.com/huggingface/datasets/pull/8068
  - https://github.com/huggingface/datasets/pull/8236
python: "3.11"
reported: {datasets: 4.8.5}
causes: [datasets]
cells:
  - {datasets: 4.7.0}
  - {datasets: 4.8.0}
  - {datasets: 5.0.0}
cpu_only: true
triggers: [datasets.IterableDataset.skip]
signature:
  exception: AssertionError
  message: 'skip\(15\) let 10 of the first 15 rows through'
control: [--control]
workaround:
  args: [--workaround]
  advice: "Drop the rows by position, with `filter(lambda row, index: index >= n, with_indices=True)`."
