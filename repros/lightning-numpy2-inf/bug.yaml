title: With numpy 2, an older Lightning cannot build a `Trainer`, since it uses `np.Inf`
impact: crash
cause: >-
  `ModelCheckpoint`, which every `Trainer` has by default, and `EarlyStopping` start from `np.Inf`. numpy 2.0.0 removed that
  spelling, and pytorch-lightning does not cap numpy. pytorch-lightning 2.1.0 takes infinity from torch.
links:
  - https://github.com/Lightning-AI/pytorch-lightning/pull/17267
python: "3.11"
reported: {torch: 2.4.1, pytorch-lightning: 2.0.9.post0, numpy: 2.0.0}
causes: [pytorch-lightning, numpy]
cells:
  - {pytorch-lightning: 1.9.0}
  - {pytorch-lightning: 2.1.0}
  - {numpy: 1.26.4}
cpu_only: true
triggers:
  - pytorch_lightning.{Trainer,ModelCheckpoint,EarlyStopping}
signature:
  exception: AttributeError
  message: "`np.Inf` was removed in the NumPy 2.0 release"
  frames: ["callbacks/model_checkpoint.py:__init_monitor_mode|callbacks/early_stopping.py:__init__"]
control: [--control]
workaround:
  args: [--workaround]
  advice: Pin `numpy<2`, or set `numpy.Inf = numpy.inf` before you build the `Trainer`.
