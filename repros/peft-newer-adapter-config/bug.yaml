title: An adapter that a newer peft saved cannot be loaded, even if it uses nothing new
impact: crash
intended: true
cause: >-
  peft saves every setting in `adapter_config.json`, and passes each key that it reads to the config class. So a setting that a
  later release added is an unexpected argument, even where it is null. peft 0.14.0 drops unknown keys, with a warning.
links:
  - https://github.com/huggingface/peft/issues/2275
  - https://github.com/oobabooga/textgen/issues/6819
  - https://github.com/huggingface/peft/pull/2038
python: "3.11"
reported: {torch: 2.4.1, peft: 0.13.2}
causes: [peft]
cells:
  - {peft: 0.5.0}
  - {peft: 0.6.0}
  - {peft: 0.14.0}
cpu_only: true
triggers:
  - peft.*{Model,Config}*
  - transformers.PreTrainedModel
signature:
  exception: TypeError
  message: LoraConfig.__init__\(\) got an unexpected keyword argument
  frames: ["peft/config.py:from_pretrained"]
control: [--control]
workaround:
  args: [--control]
  advice: Delete the key that the error names from `adapter_config.json`, if it is null or false.
