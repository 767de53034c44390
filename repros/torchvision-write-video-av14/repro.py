"""write_video gives PyAV a string where PyAV 14 wants a member of an enum.

python repro.py            write two frames with write_video: TypeError
python repro.py --control  write them with PyAV itself
"""

import os
import sys

import av
import torch
from torchvision.io import write_video

frames = torch.zeros(2, 16, 16, 3, dtype=torch.uint8)
if "--control" in sys.argv:
    with av.open("video.mp4", "w") as container:
        stream = container.add_stream("mpeg4", rate=2)
        for frame in frames.numpy():
            container.mux(stream.encode(av.VideoFrame.from_ndarray(frame, format="rgb24")))
        container.mux(stream.encode())
else:
    write_video("video.mp4", frames, fps=2, video_codec="mpeg4")
assert os.path.getsize("video.mp4") > 0
print("ok")
