title: An activation cannot be built when the default device is a GPU
impact: crash
cause: >-
  To normalize an activation, e3nn samples it at a million random points. It makes the generator on the CPU but
  names no device for the points, so under `torch.device("cuda")` they are drawn on the GPU and torch refuses
  the generator. `Activation`, `Gate` and `FullyConnectedNet` all normalize this way.
note: >-
  The fix is also the report, which met the bug under Lightning. e3nn 0.5.4 is tagged but not on PyPI.
links:
  - https://github.com/e3nn/e3nn/pull/492
reported: {torch: 2.11.0, e3nn: 0.5.3}
causes: [e3nn]
cells:
  - {e3nn: 0.5.5}
gpus: 1
triggers:
  - e3nn.nn.{*Activation,FullyConnectedNet} and torch.{set_default_device,set_default_tensor_type,device.__enter__}
  - e3nn.math.normalize2mom and torch.{set_default_device,set_default_tensor_type,device.__enter__}
signature:
  exception: RuntimeError
  message: Expected a 'cuda' device type for generator but found 'cpu'
  frames: ["_normalize_activation.py:moment"]
control: [--control]
workaround:
  args: [--workaround]
  advice: Build the model on the CPU, then move it with `.to("cuda")`.
