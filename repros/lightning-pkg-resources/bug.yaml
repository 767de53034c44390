title: Lightning before 2.4 cannot be imported with setuptools 82, which has no `pkg_resources`
impact: import-error
cause: >-
  Lightning declares itself a namespace package through `pkg_resources` as it loads, and does not cap setuptools. setuptools
  82.0.0 removed that module. pytorch-lightning 2.4.0 does without it.
links:
  - https://github.com/Lightning-AI/pytorch-lightning/pull/20081
python: "3.11"
reported: {torch: 2.4.1, pytorch-lightning: 2.3.3, setuptools: 82.0.0}
causes: [pytorch-lightning, setuptools]
cells:
  - {pytorch-lightning: 1.9.0}
  - {pytorch-lightning: 2.4.0}
  - {setuptools: 81.0.0}
waive: [imports]
cpu_only: true
triggers: [pytorch_lightning]
signature:
  exception: ModuleNotFoundError
  message: No module named 'pkg_resources'
  frames: ["lightning_fabric/__init__.py:<module>|pytorch_lightning/__init__.py:<module>"]
control: [--control]
workaround:
  advice: Pin `setuptools<82`.
