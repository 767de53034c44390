"""Lightning's ModelCheckpoint uses np.Inf, which numpy 2 removed.

python repro.py               build a Trainer: AttributeError
python repro.py --control     build one without checkpoints
python repro.py --workaround  give numpy the name back
"""

import sys

import numpy
from pytorch_lightning import Trainer

if "--workaround" in sys.argv:
    numpy.Inf = numpy.inf
trainer = Trainer(accelerator="cpu", logger=False, enable_checkpointing="--control" not in sys.argv)
assert trainer.global_step == 0
print("ok")
