# /// script
# [tool.fixedin]
# packages = ["torch", "torchvision"]
# stack = true
# timeout = 300
# ///
"""Load images from a folder, train a ResNet on them, and call one of torchvision's compiled operators."""

import tempfile
from pathlib import Path

import torch
from PIL import Image
from torchvision import datasets, models, ops, transforms

device = "cuda" if torch.cuda.is_available() else "cpu"
folder = Path(tempfile.mkdtemp())
for colour in ("blue", "red"):
    (folder / colour).mkdir()
    Image.new("RGB", (48, 40), colour).save(folder / colour / "image.png")
prepare = transforms.Compose([transforms.Resize(36), transforms.CenterCrop(32), transforms.ToTensor()])
loader = torch.utils.data.DataLoader(datasets.ImageFolder(str(folder), prepare), batch_size=2)
images, labels = (each.to(device) for each in next(iter(loader)))
assert images.mean(dim=(2, 3)).tolist() == [[0, 0, 1], [1, 0, 0]], images

torch.manual_seed(0)
model = models.resnet18(num_classes=2).to(device)
optimizer = torch.optim.SGD(model.fc.parameters(), lr=0.05)
for _ in range(4):
    optimizer.zero_grad()
    loss = torch.nn.functional.cross_entropy(model(images), labels)
    loss.backward()
    optimizer.step()
assert loss.item() < 0.1, loss

# This is what fails where torchvision was built for another torch.
boxes = torch.tensor([[0.0, 0, 10, 10], [1, 1, 10, 10], [20, 20, 30, 30]], device=device)
assert ops.nms(boxes, torch.tensor([0.5, 0.9, 0.7], device=device), 0.5).tolist() == [1, 2]
