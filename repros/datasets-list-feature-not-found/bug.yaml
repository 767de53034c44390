title: A dataset with a list column that datasets 4 wrote cannot be loaded by earlier releases
impact: crash
intended: true
cause: >-
  datasets 4.0.0 replaced the feature `Sequence` by `List`, and writes that name into the metadata of Parquet and Arrow
  files. Earlier releases stop at a name that they do not know, though the column itself is unchanged. So shared
  datasets break projects that pin datasets 3.
note: >-
  The script writes the metadata itself, in the form that 4.0.0 uses. datasets 2.21.0 takes the name for
  `typing.List`, and raises a `TypeError` about dataclasses instead.
links:
  - https://github.com/huggingface/lerobot/issues/1571
  - https://github.com/verl-project/verl/issues/2723
  - https://github.com/Physical-Intelligence/openpi/issues/948
  - https://github.com/huggingface/datasets/pull/7634
python: "3.11"
reported: {datasets: 3.6.0}
causes: [datasets]
cells:
  - {datasets: 2.21.0}
  - {datasets: 4.0.0}
cpu_only: true
env: {HF_DATASETS_OFFLINE: "1", HF_HUB_OFFLINE: "1"}
triggers:
  - datasets.*load_{dataset,dataset_builder,from_disk}
  - datasets.*Dataset*.{load_from_disk,from_parquet,from_csv,from_json,from_text,from_generator,from_sql,from_file}
  - datasets.*Builder
signature:
  match: 'ValueError: Feature type ''List'' not found|TypeError: must be called with a dataclass type or instance'
  frames: ["datasets/features/features.py:generate_from_dict"]
control: [--control]
workaround:
  args: [--workaround]
  advice: For Parquet files, pass `features` to `load_dataset`, with `Sequence` for each list column.
