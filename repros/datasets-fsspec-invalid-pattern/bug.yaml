title: "With fsspec 2023.12, `load_dataset` fails: `**` can only be an entire path component"
impact: crash
cause: >-
  datasets finds the splits of a folder or repository by patterns such as `train[-._ 0-9/]**`. fsspec 2023.12.0 refuses `**` inside
  a path component. datasets 2.14.5 caps fsspec, and 2.18.0 has patterns that fsspec accepts.
links:
  - https://github.com/Nota-NetsPresso/BK-SDM/issues/58
  - https://github.com/huggingface/datasets/pull/6687
python: "3.10"
reported: {datasets: 2.14.4, fsspec: 2023.12.0}
causes: [datasets, fsspec]
cells:
  - {datasets: 2.4.0}
  - {datasets: 2.14.5}
  - {datasets: 2.17.1}
  - {datasets: 2.18.0}
  - {fsspec: 2023.10.0}
cpu_only: true
env: {HF_DATASETS_OFFLINE: "1"}
triggers:
  - datasets.*load_{dataset,dataset_builder}
  - datasets.get_dataset_*
  - datasets.data_files
signature:
  exception: ValueError
  message: "Invalid pattern: '\\*\\*' can only be an entire path component"
  frames: ["fsspec/utils.py:glob_translate"]
control: [--control]
workaround:
  args: [--control]
  advice: Name the files in `data_files`, or pin `fsspec<2023.10`.
