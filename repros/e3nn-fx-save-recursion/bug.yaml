title: Saving a model deepens its call stack until it overflows
impact: crash
cause: >-
  `e3nn.nn.Extract`, which `Gate` uses, is a torch.fx `GraphModule`. Pickling one recompiles it, and each
  recompilation wraps its `__call__` again. So every `torch.save(model)` leaves the live model one frame
  deeper, and training that saves each epoch dies after some 800 to 1000 epochs.
note: >-
  The report knows one way out, e3nn 0.3.5; torch 1.12.0 is another. e3nn's fix is partial: it leaves
  `o3.Legendre` and `o3.ReducedTensorProducts` as they were, and this script does not test them.
links:
  - https://github.com/mir-group/nequip/issues/67
  - https://github.com/e3nn/e3nn/pull/297
python: "3.8"
reported: {torch: 1.9.0, e3nn: 0.3.3}
causes: [torch, e3nn]
cells:
  - {e3nn: 0.3.4}
  - {e3nn: 0.3.5}
  - {torch: 1.11.0}
  - {torch: 1.12.0}
triggers:
  - e3nn.nn.Extract* and pickle.Pickler
signature:
  # torch strips the repeating frames, and on 1.9 and 1.10 the chain ends in a SystemError.
  exception: RecursionError
  frames: ["torch/fx/graph_module.py:wrapped_call"]
control: [--control]
workaround:
  args: [--workaround]
  advice: Save `model.state_dict()` in place of the whole model.
