title: With numpy 2, `ColorJitter` fails whenever it draws a negative hue
impact: crash
cause: >-
  For PIL images, `adjust_hue` turns the shift into a `numpy.uint8` and relies on a negative one wrapping around. numpy 2 raises
  instead. torchvision 0.19.0 casts an array, which still wraps.
links:
  - https://github.com/pytorch/vision/issues/8536
  - https://github.com/lightly-ai/lightly/issues/1885
  - https://github.com/pytorch/vision/pull/8463
python: "3.11"
reported: {torchvision: 0.18.1, numpy: 2.0.0}
causes: [torchvision, numpy]
cells:
  - {torchvision: 0.19.0}
  - {numpy: 1.26.4}
cpu_only: true
triggers:
  - torchvision.transforms.ColorJitter(hue|4!=0|0.0)
  - torchvision.transforms.*adjust_hue
  - torchvision.transforms.v2.RandomPhotometricDistort
signature:
  exception: OverflowError
  message: Python integer -\d+ out of bounds for uint8
  frames: ["torchvision/transforms/_functional_pil.py:adjust_hue"]
control: [--control]
workaround:
  args: [--workaround]
  advice: Pin `numpy<2`, or jitter after `ToTensor`.
