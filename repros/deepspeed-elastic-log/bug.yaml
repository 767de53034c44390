title: deepspeed cannot be imported once torch's elastic agent has renamed its logger
impact: import-error
cause: >-
  On import, DeepSpeed takes `log` from `torch.distributed.elastic.agent.server.api`. torch 2.4 renamed it to
  `logger`. deepspeed 0.14.1 makes a logger of its own.
note: >-
  The same line imports `_get_socket_with_port`, which torch removed as well. So deepspeed 0.14.1 to 0.14.3
  fail with another error, and 0.14.4 is the first that imports. The report used a development build of torch.
  The script cannot judge where there is no elastic agent: beside torch before 1.11, and in deepspeed 0.19.9 and later.
  With torch 2.6 and no GPU, triton stops the import first, for want of a driver. With torch 2.16, the lack of
  `torch.jit.script` does.
links:
  - https://github.com/deepspeedai/DeepSpeed/issues/5337
  - https://github.com/deepspeedai/DeepSpeed/pull/5346
  - https://github.com/deepspeedai/DeepSpeed/pull/5654
python: "3.11"
reported: {torch: 2.4.0, deepspeed: 0.14.0}
causes: [torch, deepspeed]
cells:
  - {deepspeed: 0.14.1}
  - {deepspeed: 0.14.3}
  - {deepspeed: 0.14.4}
  - {torch: 2.3.1}
waive: [imports]
triggers: [deepspeed]
signature:
  exception: ImportError
  message: cannot import name 'log' from 'torch\.distributed\.elastic\.agent\.server\.api'
  frames: ["deepspeed/elasticity/elastic_agent.py:<module>"]
control: [--control]
