title: A DeepSpeed engine inside DataParallel recurses for ever on its first call
impact: crash
cause: >-
  The engine keeps `module` both among its child modules and in its `__dict__`. When DataParallel makes a
  replica it assigns `module` afresh, and torch deletes the `__dict__` copy. The engine's `__getattr__` then
  finds the name in `dir(self)` and asks itself for it, again and again.
note: >-
  Without a GPU, DataParallel passes the call straight through and hides the bug. The stand-in copies a real
  engine by the same steps as DataParallel, on a CPU.
links:
  - https://github.com/deepspeedai/DeepSpeed/issues/4440
python: "3.9"
reported: {torch: 2.0.0, deepspeed: 0.10.3}
causes: [deepspeed]
cells:
  - {python: "3.11", torch: 2.13.0, deepspeed: 0.19.5}
  - {python: "3.11", torch: 2.13.0, deepspeed: 0.19.6}
gpus: 1
triggers:
  - torch.nn.DataParallel and deepspeed
  - torch.nn.parallel.{data_parallel,replicate} and deepspeed
  - torch.nn.Module._replicate_for_data_parallel and deepspeed
  - transformers.Trainer and deepspeed.initialize
signature:
  exception: RecursionError
  frames: ["deepspeed/runtime/engine.py:forward"]
  repeating: ["deepspeed/runtime/engine.py:__getattr__"]
control: [--control]
workaround:
  args: [--workaround]
  advice: Drop DataParallel and call the engine itself. For several GPUs, start one process for each with the `deepspeed` launcher.
stand_in:
  script: stand_in.py
  control: [--control]
  workaround: [--workaround]
