title: A dataset in numpy or torch format cannot be read with numpy 2
impact: crash
cause: >-
  datasets turns a column into an array by passing a list to `numpy.array` with `copy=False`. numpy 1 read that as
  "copy only if needed"; numpy 2 reads it as "never", and raises. The torch, TensorFlow and JAX formats go through the
  same code. datasets 2.21.0 calls `numpy.asarray`, and no earlier release caps numpy.
links:
  - https://github.com/huggingface/datasets/pull/6976
  - https://github.com/huggingface/datasets/pull/6991
python: "3.10"
reported: {datasets: 2.20.0, numpy: 2.0.0}
causes: [datasets, numpy]
cells:
  - {datasets: 2.4.0}
  - {datasets: 2.21.0}
  - {numpy: 1.26.4}
cpu_only: true
triggers:
  - datasets.Dataset.{with_format,set_format,formatted_as,to_tf_dataset}
signature:
  exception: ValueError
  message: Unable to avoid copy while creating an array as requested
  frames: ["datasets/formatting/formatting.py:_arrow_array_to_numpy"]
control: [--control]
workaround:
  args: [--workaround]
  advice: Pin `numpy<2`, or make the arrays yourself in `with_transform`, in place of `with_format`.
