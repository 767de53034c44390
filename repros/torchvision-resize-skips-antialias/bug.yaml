title: "`Resize` silently gives a tensor another result than the same picture as a PIL image"
impact: wrong-result
intended: true
cause: >-
  PIL always antialiases when it shrinks an image. For tensors, torchvision does so only if asked. So a model that was trained on
  one kind of input loses accuracy on the other. torchvision 0.15 warns, and 0.17.0 antialiases by default.
note: Upgrading changes the output of code that resizes tensors. Pass `antialias=False` to keep it.
links:
  - https://github.com/pytorch/vision/issues/2950
  - https://github.com/pytorch/vision/pull/7160
reported: {torchvision: 0.16.2}
python: "3.11"
causes: [torchvision]
cells:
  - {torchvision: 0.10.1}
  - {torchvision: 0.17.0}
cpu_only: true
triggers:
  - torchvision.transforms.{*Resize*,ScaleJitter,RandomShortestSize}(not antialias)
  - torchvision.transforms.*functional.resize*(not antialias)
signature:
  exception: AssertionError
  message: the resized tensor and PIL image differ by 0\.\d+
control: [--control]
workaround:
  args: [--control]
  advice: Pass `antialias=True`.
