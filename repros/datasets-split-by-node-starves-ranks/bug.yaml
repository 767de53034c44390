title: "`split_dataset_by_node` silently gives rank 0 a whole stream, and the other ranks nothing"
impact: wrong-result
cause: >-
  Where the shards do not divide evenly among the ranks, each rank keeps every n-th row. datasets 4.8.0 does that on
  Arrow tables, and starts counting afresh in each. The tables have by then been cut to one row, which always goes to
  rank 0. datasets 4.8.3 carries the count from table to table.
note: The report says that it began in 4.0, but 4.7.0 passes.
links:
  - https://github.com/huggingface/datasets/issues/8079
  - https://github.com/huggingface/datasets/pull/8081
  - https://github.com/pytorch/torchtitan/pull/2631
python: "3.11"
reported: {datasets: 4.8.2}
causes: [datasets]
cells:
  - {datasets: 4.7.0}
  - {datasets: 4.8.0}
  - {datasets: 4.8.3}
cpu_only: true
triggers: [datasets.distributed.split_dataset_by_node]
signature:
  exception: AssertionError
  message: rank 0 got 20 rows and rank 1 got 0
control: [--control]
workaround:
  args: [--workaround]
  advice: >-
    Make the number of shards a multiple of the number of ranks, or split by position, with
    `filter(lambda row, index: index % world_size == rank, with_indices=True)`.
