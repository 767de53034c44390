title: With fsspec 2023.10, datasets takes the local disk for a remote one, and loads nothing
impact: crash
cause: >-
  datasets calls a file system remote unless its protocol equals `"file"`. In fsspec 2023.10.0, that of the local one became a
  tuple of two names. datasets 2.14.5 caps fsspec, and 2.14.6 looks inside the tuple.
links:
  - https://github.com/huggingface/datasets/pull/6331
  - https://github.com/huggingface/datasets/pull/6334
python: "3.10"
reported: {datasets: 2.14.4, fsspec: 2023.10.0}
causes: [datasets, fsspec]
cells:
  - {datasets: 2.13.1}
  - {datasets: 2.14.5}
  - {datasets: 2.14.6}
  - {fsspec: 2023.9.2}
cpu_only: true
env: {HF_DATASETS_OFFLINE: "1"}
triggers:
  - datasets.*load_{dataset,dataset_builder,from_disk}
  - datasets.*Dataset*.{load_from_disk,from_parquet,from_csv,from_json,from_text,from_generator,from_sql,from_file}
  - datasets.*Builder
signature:
  exception: NotImplementedError
  message: Loading a dataset cached in a LocalFileSystem is not supported
  frames: ["datasets/builder.py:as_dataset"]
control: [--control]
workaround:
  advice: Pin `fsspec<2023.10`.
