title: Once torchvision 0.26 is imported, no dataset can be read in torch or numpy format
impact: crash
cause: >-
  If torchvision is loaded, the formatters of datasets import its `VideoReader`, to see whether a value is a video. torchvision
  0.26.0 removed the class. datasets 4.8.4 catches the error.
links:
  - https://github.com/huggingface/datasets/issues/8085
  - https://github.com/pytorch/vision/pull/9373
python: "3.11"
reported: {torchvision: 0.26.0, datasets: 4.8.3}
causes: [torchvision, datasets]
cells:
  - {datasets: 3.3.2}
  - {datasets: 3.4.0}
  - {datasets: 4.8.4}
  - {torchvision: 0.25.0}
cpu_only: true
triggers:
  - datasets.Dataset.{with_format,set_format,formatted_as,to_tf_dataset}
signature:
  exception: ImportError
  message: cannot import name 'VideoReader' from 'torchvision.io'
  frames: ["formatting/torch_formatter.py:_tensorize|formatting/np_formatter.py:_tensorize"]
control: [--control]
workaround:
  args: [--workaround]
  advice: Set `datasets.config.TORCHVISION_AVAILABLE = False`.
