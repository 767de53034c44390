title: Saving a model that holds `o3.ReducedTensorProducts` deepens its call stack until it overflows
impact: crash
cause: >-
  `o3.ReducedTensorProducts` is a torch.fx `GraphModule`. Before torch 1.12, pickling one wraps its `__call__`
  again, so every `torch.save(model)` leaves the live model one frame deeper. e3nn 0.3.5 fixed `Extract`
  alone; 0.4.4 made this class an ordinary module too.
note: >-
  This is what the fix for e3nn-fx-save-recursion left over. The first two links are that bug's report and fix.
  e3nn 0.3.5 cannot build this module at all from torch 1.10, whose torch.fx refuses to mix tracers.
links:
  - https://github.com/mir-group/nequip/issues/67
  - https://github.com/e3nn/e3nn/pull/297
  - https://github.com/e3nn/e3nn/commit/783e8c8db25443f7437da01d01204ffbf8bd6052
python: "3.8"
reported: {torch: 1.9.0, e3nn: 0.3.5}
causes: [torch, e3nn]
cells:
  - {e3nn: 0.4.3}
  - {e3nn: 0.4.4}
  # e3nn supports torch 1.10 and later only from 0.4.1.
  - {torch: 1.11.0, e3nn: 0.4.3}
  - {torch: 1.12.0, e3nn: 0.4.3}
cpu_only: true
triggers:
  - e3nn.{o3.ReducedTensorProducts,io.CartesianTensor} and pickle.Pickler
signature:
  # torch strips the repeating frames, and on 1.9 and 1.10 the chain ends in a SystemError.
  exception: RecursionError
  frames: ["torch/fx/graph_module.py:wrapped_call"]
control: [--control]
workaround:
  args: [--workaround]
  advice: Save `model.state_dict()` in place of the whole model.
