title: "Loading a tokenizer from a folder fails with `'dict' object has no attribute 'model_type'`"
impact: crash
cause: >-
  transformers 4.57.2 looks for a faulty Mistral pattern in every tokenizer of over 100,000 tokens. It parses `config.json`
  into a dict, and then reads `model_type` from it as an attribute. That stops local copies of Qwen, Llama 3, Gemma and others
  whose `transformers_version` is 4.57.2 or older. 4.57.3 reads the key.
links:
  - https://github.com/huggingface/transformers/issues/42369
  - https://github.com/huggingface/transformers/issues/42374
  - https://github.com/vllm-project/vllm/issues/29368
python: "3.11"
reported: {transformers: 4.57.2}
causes: [transformers]
cells:
  - {transformers: 4.57.1}
  - {transformers: 4.57.3}
cpu_only: true
triggers: [transformers.PreTrainedTokenizerBase]
signature:
  exception: AttributeError
  message: "'dict' object has no attribute 'model_type'"
  frames: ["transformers/tokenization_utils_base.py:_from_pretrained"]
control: [--control]
workaround:
  args: [--workaround]
  advice: >-
    Remove `transformers_version` from the folder's `config.json`. Unless the model is Mistral's, ignore the warning about
    the pattern that follows.
