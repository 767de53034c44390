title: An old-style call to switch on gradient checkpointing makes a model its own child
impact: crash
cause: >-
  The training script calls the private `model._set_gradient_checkpointing(model.model, flag)`. transformers
  4.35.0 changed those arguments from `(module, value)` to `(enable, func)`, so the call now stores the inner
  model as an attribute of itself. DeepSpeed, under `accelerator.prepare`, is only the first code to walk the
  cycle: no DeepSpeed version helps.
note: >-
  The cause is our inference, from the call in copies of that training script; the report gives no diagnosis.
  It names no versions either. Its line numbers fit torch 1.13.1, accelerate 1.0.1 and deepspeed 0.16.2.
  accelerate 0.26.1 takes the place of 1.0.1, which does not resolve with transformers 4.34.1 or 4.35.0.
  transformers from 4.52 needs a newer torch, so its cells move to the oldest that it accepts. 5.8.1, 5.9.0, 5.10.4 and
  5.14.1 accept torch 2.4.1, and 5.19.0 accepts 2.5.1, but they cannot load a model there: each uses something that
  only a later torch has. Without a GPU there is no answer on accelerate 0.19.0 or deepspeed before 0.14, nor on
  torch 2.6 and 2.7, whose triton asks for a driver as this deepspeed is imported. deepspeed 0.16.9 and 0.17.6,
  and transformers 4.50.3 and 4.51.3, use parts of torch that 1.13 lacks.
links:
  - https://github.com/OpenLMLab/MOSS-RLHF/issues/59
python: "3.8"
reported: {transformers: 4.46.3, torch: 1.13.1, accelerate: 0.26.1, deepspeed: 0.16.2}
causes: [transformers]
cells:
  - {transformers: 4.34.1}
  - {transformers: 4.35.0}
triggers: [transformers.PreTrainedModel._set_gradient_checkpointing]
signature:
  exception: RecursionError
  # From deepspeed 0.18.0 the first walk is Module.apply.
  repeating: ["torch/nn/modules/module.py:_apply | torch/nn/modules/module.py:apply"]
control: [--control]
workaround:
  args: [--workaround]
  advice: Call the public `model.gradient_checkpointing_enable()` in place of `_set_gradient_checkpointing`.
