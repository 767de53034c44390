title: peft 0.18.0 cannot be imported with a transformers that has no `modeling_layers`
impact: import-error
cause: >-
  peft 0.18.0 imports `GradientCheckpointingLayer` as it loads, from a module that came with transformers 4.52.0, and asks
  for no version of transformers. peft 0.18.1 imports it only where it is used.
links:
  - https://github.com/huggingface/setfit/issues/625
  - https://github.com/rohitgandikota/unified-concept-editing/issues/37
  - https://github.com/huggingface/peft/pull/2983
python: "3.11"
reported: {torch: 2.4.1, transformers: 4.51.3, peft: 0.18.0}
causes: [peft, transformers]
cells:
  - {peft: 0.17.1}
  - {peft: 0.18.1}
  - {transformers: 4.52.0}
waive: [imports]
cpu_only: true
triggers: [peft]
signature:
  exception: ModuleNotFoundError
  message: No module named 'transformers.modeling_layers'
  frames: ["peft/tuners/lora/model.py:<module>"]
control: [--control]
workaround:
  advice: Ask for `peft!=0.18.0`.
