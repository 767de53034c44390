title: A prepared loader cannot shuffle when the default device is a GPU
impact: crash
cause: >-
  accelerate's seedable sampler makes its random generator on the CPU. Under `torch.set_default_device("cuda")`
  the permutation is drawn on the GPU, and torch refuses a generator from another device. accelerate 1.5.0
  makes the generator on the default device.
note: >-
  The fix is also the report. The script uses CUDA and torch 2.11.0, whatever the report ran on.
links:
  - https://github.com/huggingface/accelerate/pull/3420
reported: {torch: 2.11.0, accelerate: 1.4.0}
causes: [accelerate]
cells:
  - {accelerate: 1.5.0}
gpus: 1
triggers:
  - torch.set_default_{device,tensor_type} and accelerate.*prepare_data_loader
  - torch.device.__enter__ and accelerate.*prepare_data_loader
signature:
  exception: RuntimeError
  message: Expected a 'cuda' device type for generator but found 'cpu'
  frames: ["accelerate/data_loader.py:__iter__", "torch/utils/data/sampler.py:__iter__"]
control: [--control]
workaround:
  args: [--workaround]
  advice: Give the `DataLoader` a `generator=torch.Generator("cuda")`.
