title: No dataset can be made or loaded on Python 3.14
impact: crash
cause: >-
  datasets fingerprints a dataset by pickling it, and overrides the pickler's private `_batch_setitems` to sort the
  keys of a dict. Python 3.14 passes that method one more argument. datasets 4.4.0 accepts it and hands it on.
links:
  - https://github.com/huggingface/datasets/issues/7813
  - https://github.com/huggingface/datasets/issues/7839
  - https://github.com/huggingface/datasets/pull/7817
reported: {python: "3.14", datasets: 3.6.0}
causes: [datasets]
cells:
  - {datasets: 4.3.0}
  - {datasets: 4.4.0}
  - {python: "3.13", datasets: 4.3.0}
cpu_only: true
triggers: [datasets]
signature:
  exception: TypeError
  message: '_batch_setitems\(\) takes 2 positional arguments but 3 were given'
  frames: ["datasets/utils/_dill.py:save"]
control: [--control]
workaround:
  advice: Use Python 3.13.
