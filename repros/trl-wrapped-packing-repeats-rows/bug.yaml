title: Packing with the `wrapped` strategy silently replaces rows with copies of earlier ones
impact: wrong-result
cause: >-
  `pack_dataset` works on batches of 1,000 rows, which are slices of an Arrow table. From trl 1.0.0, the `wrapped`
  strategy reads the buffer behind a slice from its start, and not from the slice's offset. The number of tokens stays
  right, so nothing shows. trl 1.14.0 flattens the slice itself.
note: >-
  Only a batch that starts inside a chunk of the table is affected, as in a dataset that was built in memory.
links:
  - https://github.com/huggingface/trl/issues/6669
  - https://github.com/huggingface/trl/pull/5189
  - https://github.com/huggingface/trl/pull/6670
python: "3.11"
reported: {torch: 2.4.1, transformers: 4.57.6, datasets: 5.0.1, trl: 1.13.0}
causes: [trl]
cells:
  - {trl: 0.29.1}
  - {trl: 1.0.0}
  - {trl: 1.14.0}
cpu_only: true
triggers:
  - trl.*pack_dataset
  - "*(packing_strategy=wrapped) and trl"
  - trl.SFTConfig(packing_strategy=wrapped)
signature:
  exception: AssertionError
  message: packing replaced \d+ of \d+ tokens with copies of others
control: [--control]
workaround:
  args: [--workaround]
  advice: 'Pack in one batch, with `map_kwargs={"batch_size": None}`.'
