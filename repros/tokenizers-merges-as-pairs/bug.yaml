title: "A newer `tokenizer.json` cannot be read: data did not match any variant of untagged enum ModelWrapper"
impact: crash
intended: true
cause: >-
  From 0.20.0, tokenizers saves each merge of a BPE model as a pair, so that a token may hold a space. Earlier releases read only one
  string with a space between the two.
note: transformers before 4.45.0 caps tokenizers below 0.20, so upgrade the two together.
links:
  - https://github.com/oobabooga/textgen/issues/6409
python: "3.11"
reported: {tokenizers: 0.19.1}
causes: [tokenizers]
cells:
  - {tokenizers: 0.13.3}
  - {tokenizers: 0.20.0}
cpu_only: true
triggers:
  - tokenizers.*Tokenizer
signature:
  message: data did not match any variant of untagged enum ModelWrapper
control: [--control]
workaround:
  args: [--control]
  advice: In `tokenizer.json`, join each pair under `merges` with a space, if no token holds one.
