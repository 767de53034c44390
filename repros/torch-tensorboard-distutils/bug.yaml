title: "`torch.utils.tensorboard` cannot be imported with setuptools 59.6 or later"
impact: import-error
cause: >-
  torch takes `distutils` from setuptools and reads `distutils.version` without importing that submodule. This
  works only while something else has imported it, and from 59.6.0 setuptools no longer does. Later releases
  of torch import it themselves.
note: >-
  The report used torch 1.10.0. `pip freeze` leaves setuptools out, so a frozen environment hides the cause.
links:
  - https://github.com/pytorch/pytorch/issues/69894
  - https://github.com/pytorch/pytorch/pull/69823
python: "3.8"
reported: {torch: 1.9.0, setuptools: 59.6.0}
causes: [torch, setuptools]
cells:
  - {setuptools: 59.5.0}
  - {torch: 1.10.2}
  - {torch: 1.11.0}
with: [tensorboard==2.7.0, six]
cpu_only: true
triggers: [torch.utils.tensorboard]
signature:
  exception: AttributeError
  # From setuptools 60 the module is named setuptools._distutils.
  message: distutils' has no attribute 'version'
  frames: ["torch/utils/tensorboard/__init__.py:<module>"]
workaround:
  args: [--workaround]
  advice: Pin `setuptools==59.5.0`, or `import distutils.version` before `torch.utils.tensorboard`.
