title: e3nn cannot load its own constants once `torch.load` defaults to `weights_only`
impact: import-error
cause: >-
  Importing `e3nn.o3` reads `constants.pt` with `torch.load`. The file holds `slice` objects, which
  `weights_only=True` refuses, and torch 2.6 made that the default. e3nn 0.5.0 computes the constants instead.
note: >-
  The fix is nearly three years older than the trigger, so only projects that pin an old e3nn meet the bug.
  `import e3nn` alone succeeds.
links:
  - https://github.com/e3nn/e3nn/issues/519
  - https://github.com/ACEsuit/mace/issues/809
  - https://github.com/e3nn/e3nn/pull/341
python: "3.11"
reported: {torch: 2.6.0, e3nn: 0.4.4}
causes: [torch, e3nn]
cells:
  - {e3nn: 0.5.0}
  - {torch: 2.5.1}
cpu_only: true
triggers: [e3nn]
signature:
  exception: UnpicklingError
  message: Weights only load failed
  frames: ["e3nn/o3/_wigner.py:<module>"]
workaround:
  args: [--workaround]
  advice: Call `torch.serialization.add_safe_globals([slice])` before importing `e3nn.o3`.
