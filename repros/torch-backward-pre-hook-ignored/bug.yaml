title: The gradient that a backward pre-hook returns is silently ignored
impact: wrong-result
cause: >-
  A hook given to `Module.register_full_backward_pre_hook` may return a replacement for the gradient of the
  module's output. torch 2.0.0 calls the hook but goes on with the original, so clipping, scaling or reversing
  a gradient there does nothing.
note: The method is new in torch 2.0.0, so the control cannot run on earlier releases.
links:
  - https://github.com/pytorch/pytorch/pull/97983
  - https://github.com/pytorch/pytorch/pull/98017
reported: {torch: 2.0.0}
causes: [torch]
cells:
  - {torch: 2.0.1}
triggers:
  - torch.nn.Module.register_full_backward_pre_hook
  - torch.nn.modules.module.register_module_full_backward_pre_hook
signature:
  exception: AssertionError
  message: 'gradient behind the hook is 2\.0, not -2\.0'
control: [--control]
workaround:
  args: [--workaround]
  advice: Change the gradient with `register_hook` on the module's output tensor.
