title: datasets cannot be imported with pyarrow 21, which has no `PyExtensionType`
impact: import-error
cause: >-
  datasets derives the types of its array columns from `pyarrow.PyExtensionType`, which pyarrow 21.0.0 removed.
  datasets 2.14.7 derives them from `ExtensionType`. No earlier release caps pyarrow.
note: >-
  The fix is twenty months older than the removal. People meet the bug through an old pin, or because a resolver
  went back to an old datasets that does not cap fsspec or dill.
links:
  - https://github.com/apache/arrow/issues/47155
  - https://github.com/huggingface/datasets/issues/7742
  - https://github.com/huggingface/datasets/pull/6404
python: "3.10"
reported: {datasets: 2.14.6, pyarrow: 21.0.0}
causes: [datasets, pyarrow]
cells:
  - {datasets: 2.0.0}
  - {datasets: 2.14.7}
  - {pyarrow: 20.0.0}
waive: [imports]
cpu_only: true
triggers: [datasets]
signature:
  exception: AttributeError
  message: module 'pyarrow' has no attribute 'PyExtensionType'
  frames: ["datasets/features/features.py:<module>"]
control: [--control]
workaround:
  advice: Pin `pyarrow<21`.
