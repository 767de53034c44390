title: With torch 2.6, an older `Trainer` cannot resume from its own checkpoint
impact: crash
cause: >-
  A checkpoint's `rng_state.pth` holds numpy's random state, as an array. From torch 2.6.0, `torch.load` refuses arrays unless it is
  told to allow them. transformers 4.47.0 tells it.
links:
  - https://github.com/huggingface/transformers/issues/34631
  - https://github.com/pytorch/pytorch/pull/137602
python: "3.11"
reported: {torch: 2.6.0, transformers: 4.46.3}
causes: [transformers, torch]
cells:
  - {transformers: 4.47.0}
  - {torch: 2.5.1}
with: [accelerate]
cpu_only: true
triggers:
  - transformers.Trainer.train(resume_from_checkpoint|1!=None|False)
  - "*(resume_from_checkpoint!=None|False) and transformers.Trainer"
signature:
  exception: UnpicklingError
  message: Weights only load failed
  frames: ["transformers/trainer.py:_load_rng_state"]
control: [--control]
workaround:
  args: [--workaround]
  advice: If you trust the checkpoint, set `TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD=1`.
