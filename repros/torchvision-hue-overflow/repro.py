"""adjust_hue casts a negative number to uint8, which numpy 2 refuses.

python repro.py               shift a PIL image's hue backwards: OverflowError
python repro.py --control     shift it forwards
python repro.py --workaround  shift that of a tensor backwards
"""

import sys

from PIL import Image
from torchvision.transforms.functional import adjust_hue, to_pil_image, to_tensor

red = Image.new("RGB", (1, 1), (255, 0, 0))
shift, channel = (1 / 3, 1) if "--control" in sys.argv else (-1 / 3, 2)
if "--workaround" in sys.argv:
    shifted = to_pil_image(adjust_hue(to_tensor(red), shift))
else:
    shifted = adjust_hue(red, shift)
assert shifted.getpixel((0, 0))[channel] > 250, shifted.getpixel((0, 0))
print("ok")
