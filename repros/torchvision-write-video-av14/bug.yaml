title: "With PyAV 14, `write_video` fails: an integer is required"
impact: crash
cause: >-
  `write_video` sets each frame's `pict_type` to the string `"NONE"`. av 14.0.0 takes only a member of its enum, and torchvision
  does not declare av. torchvision 0.21.0 passes the member.
note: torchvision 0.26.0 has no `write_video`.
links:
  - https://github.com/pytorch/vision/issues/8779
  - https://github.com/pytorch/vision/issues/8775
  - https://github.com/lllyasviel/FramePack/issues/40
python: "3.11"
reported: {torchvision: 0.20.1, av: 14.0.0}
causes: [torchvision, av]
cells:
  - {torchvision: 0.16.2}
  - {torchvision: 0.21.0}
  - {av: 13.1.0}
cpu_only: true
triggers:
  - torchvision.io.*write_video
signature:
  exception: TypeError
  message: an integer is required
  frames: ["torchvision/io/video.py:write_video"]
control: [--control]
workaround:
  advice: Pin `av<14`.
