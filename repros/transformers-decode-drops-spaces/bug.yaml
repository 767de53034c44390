title: "`decode` silently removes spaces before punctuation for Llama 3 and other BPE tokenizers"
impact: wrong-result
cause: >-
  With `clean_up_tokenization_spaces`, `decode` deletes the space before `.`, `,`, `!`, `?` and some apostrophes. That suits
  WordPiece, whose decoder adds such spaces. A byte-level BPE tokenizer decodes exactly, so there it corrupts code and other
  text. The setting was once the default, and was saved into the Llama 3 checkpoints. transformers 5.7.0 ignores it for BPE.
note: 4.40.0 is the release that came out with Llama 3. The clean-up is older.
links:
  - https://github.com/huggingface/transformers/issues/31187
  - https://github.com/huggingface/transformers/issues/32575
  - https://github.com/huggingface/transformers/pull/44915
python: "3.11"
reported: {transformers: 5.6.2}
causes: [transformers]
cells:
  - {transformers: 4.40.0}
  - {transformers: 5.7.0}
cpu_only: true
triggers:
  - transformers.PreTrainedTokenizerBase.decode(token_ids|1!=utf-8|utf8|ascii|latin-1)
  - transformers.PreTrainedTokenizerBase.batch_decode
  - transformers.*Streamer
signature:
  exception: AssertionError
  message: decode turned 'a != b' into 'a!= b'
control: [--control]
workaround:
  args: [--workaround]
  advice: Pass `clean_up_tokenization_spaces=False` to `decode`.
