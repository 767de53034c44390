title: Adam cannot step after its checkpoint is loaded onto a GPU
impact: crash
cause: >-
  torch 1.12.0 made Adam's `step` counter a tensor, and asserted that it is not on a GPU unless
  `capturable=True`. `torch.load(path, map_location="cuda")` moves every tensor there, the counter too, so the
  first step after resuming fails. AdamW does the same. torch 1.12.1 removed the assertion.
note: >-
  The stand-in runs the real Adam on a CPU, with a counter whose `is_cuda` is true. It cannot test the
  workaround.
links:
  - https://github.com/awslabs/sockeye/issues/1067
  - https://github.com/pytorch/pytorch/issues/80809
  - https://github.com/pytorch/pytorch/pull/80222
  - https://github.com/pytorch/pytorch/pull/80881
python: "3.8"
reported: {torch: 1.12.0}
causes: [torch]
cells:
  - {torch: 1.12.1}
gpus: 1
triggers:
  - torch.optim.{Adam,AdamW} and torch.optim.Optimizer.load_state_dict
signature:
  exception: AssertionError
  message: If capturable=False, state_steps should not be CUDA tensors
control: [--control]
workaround:
  args: [--workaround]
  advice: Load the optimizer's checkpoint with `map_location="cpu"`; `load_state_dict` moves the rest to the GPU.
stand_in:
  script: stand_in.py
  control: [--control]
