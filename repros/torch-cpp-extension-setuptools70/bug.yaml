title: "With setuptools 70, no torch extension builds: cannot import `packaging` from `pkg_resources`"
impact: import-error
cause: >-
  `torch.utils.cpp_extension` imports `packaging` from `pkg_resources`, where it was only an import of that module's own. setuptools 70 does
  not have it there, and 71.0.0 happens to again. torch 2.2.0 has a copy.
note: setuptools 82 has no `pkg_resources` at all, so these releases of torch fail there too, with another error.
links:
  - https://github.com/facebookresearch/pytorch3d/issues/1834
  - https://github.com/stanford-futuredata/ColBERT/issues/350
  - https://github.com/pytorch/pytorch/pull/113023
python: "3.11"
reported: {torch: 2.1.2, setuptools: 70.0.0}
causes: [torch, setuptools]
cells:
  - {torch: 1.13.1}
  - {torch: 2.2.0}
  - {setuptools: 69.5.1}
  - {setuptools: 70.3.0}
  - {setuptools: 71.0.0}
cpu_only: true
triggers: [torch.utils.cpp_extension]
signature:
  exception: ImportError
  message: cannot import name 'packaging' from 'pkg_resources'
  frames: ["torch/utils/cpp_extension.py:<module>"]
control: [--control]
workaround:
  advice: Pin `setuptools<70`.
