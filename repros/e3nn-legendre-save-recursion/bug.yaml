title: Saving a model that holds `o3.Legendre` deepens its call stack until it overflows
impact: crash
cause: >-
  `o3.Legendre` is a torch.fx `GraphModule`. Before torch 1.12, pickling one wraps its `__call__` again, so
  every `torch.save(model)` leaves the live model one frame deeper. e3nn 0.3.5 fixed `Extract` alone, and
  `Legendre` is still a `GraphModule` in 0.6.0.
note: >-
  This is what the fix for e3nn-fx-save-recursion left over. The links are that bug's report and fix. With torch
  1.10.2 the run ends in a segmentation fault inside the same frames, which is outside the signature.
links:
  - https://github.com/mir-group/nequip/issues/67
  - https://github.com/e3nn/e3nn/pull/297
python: "3.8"
reported: {torch: 1.9.0, e3nn: 0.3.5}
causes: [torch]
cells:
  - {e3nn: 0.4.4}
  - {torch: 1.11.0}
  - {torch: 1.12.0}
cpu_only: true
triggers:
  - e3nn.o3.Legendre and pickle.Pickler
signature:
  # torch strips the repeating frames, and on 1.9 and 1.10 the chain ends in a SystemError.
  exception: RecursionError
  frames: ["torch/fx/graph_module.py:wrapped_call"]
control: [--control]
workaround:
  args: [--workaround]
  advice: Save `model.state_dict()` in place of the whole model.
