title: The backward pass of `weight_norm` corrupts the heap on one or two CPU threads
impact: crash
cause: >-
  torch 1.12.0 added a fused CPU kernel for `weight_norm`. Its backward over the last dimension allocates one
  scratch row a thread, then reuses the second and third rows for coefficients. With fewer than three threads
  those rows lie past the buffer's end. Every Wav2Vec2 model has such a layer.
note: >-
  The reports show glibc aborting, in about four runs of five. The script repeats the step 200 times so as to
  crash in every run. Which signal ends it depends on what was overwritten.
links:
  - https://github.com/pytorch/pytorch/issues/80569
  - https://github.com/pytorch/pytorch/issues/82808
  - https://github.com/pytorch/pytorch/pull/80930
  - https://github.com/pytorch/pytorch/pull/81872
reported: {torch: 1.12.0}
causes: [torch]
cells:
  - {torch: 1.11.0}
  - {torch: 1.12.1}
cpu_only: true
triggers:
  - torch.nn.utils.*weight_norm
  - torch._weight_norm*
  - transformers.AutoModel.from_pretrained and *(sampling_rate)
signature:
  match: '^SIG(ABRT|SEGV|BUS)'
control: [--control]
workaround:
  args: [--workaround]
  advice: Call `torch.set_num_threads(3)`, or more, even on a machine with fewer cores.
