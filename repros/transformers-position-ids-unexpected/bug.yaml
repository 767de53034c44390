title: "A state dict from before transformers 4.31 no longer loads: `position_ids` is an unexpected key"
impact: crash
intended: true
cause: >-
  BERT, CLIP and their relatives keep `position_ids` in a buffer. transformers 4.31.0 made it non-persistent. `from_pretrained` ignores
  the old key, but a strict `load_state_dict`, as of a model that contains one of these, does not.
links:
  - https://github.com/flairNLP/flair/issues/3284
python: "3.11"
reported: {torch: 2.4.1, transformers: 4.31.0}
causes: [transformers]
cells:
  - {transformers: 4.30.2}
  - {transformers: 5.0.0}
cpu_only: true
triggers:
  - torch.nn.Module.load_state_dict and transformers.PreTrainedModel
signature:
  exception: RuntimeError
  message: 'Unexpected key\(s\) in state_dict: "[\w.]*embeddings\.position_ids"'
control: [--control]
workaround:
  args: [--workaround]
  advice: Delete the keys that end in `position_ids` from the state dict. They hold nothing learned.
