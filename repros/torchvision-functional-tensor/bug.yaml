title: torchvision 0.17 has no `transforms.functional_tensor`, which BasicSR and PyTorchVideo import
impact: import-error
cause: >-
  The module was never public. torchvision 0.15 renamed it and left a deprecated alias, which 0.17.0 removed. Packages that
  import it, and set no cap, fail as they load.
links:
  - https://github.com/AUTOMATIC1111/stable-diffusion-webui/issues/13985
  - https://github.com/XPixelGroup/BasicSR/issues/649
  - https://github.com/pytorch/vision/releases/tag/v0.17.0
python: "3.11"
reported: {torchvision: 0.17.0}
causes: [torchvision]
cells:
  - {torchvision: 0.16.2}
  - {torchvision: 0.26.0}
cpu_only: true
triggers: [torchvision.transforms.functional_tensor]
signature:
  exception: ModuleNotFoundError
  message: No module named 'torchvision.transforms.functional_tensor'
control: [--control]
workaround:
  args: [--workaround]
  advice: >-
    Import from `torchvision.transforms.functional`. For a package that you cannot edit, first set
    `sys.modules["torchvision.transforms.functional_tensor"]` to that module.
