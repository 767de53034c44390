title: "`AutoTokenizer` silently drops every space for DeepSeek and other byte-level Llama checkpoints"
impact: wrong-result
cause: >-
  In transformers 5, `LlamaTokenizer` takes the vocabulary from `tokenizer.json`, but builds a SentencePiece
  pre-tokenizer and decoder of its own. A byte-level vocabulary has no `▁`, so spaces vanish from prompts, and `Ġ` and `Ċ`
  show in generated text. From 5.3.0, `AutoTokenizer` picks this class for a `llama` model whose `tokenizer_config.json`
  names it. 5.22.0 looks for `ByteLevel` in `tokenizer.json`, and then loads the file as it is.
note: >-
  The range is that of a local folder with `model_type: llama`. Some checkpoints were exempted earlier: the DeepSeek V2
  and V3 model types in 5.4.0, and a few Hub ids from 5.13.0. The fix is in `AutoTokenizer` alone, and `LlamaTokenizer`
  itself is unchanged.
links:
  - https://github.com/huggingface/transformers/issues/45488
  - https://github.com/huggingface/transformers/issues/48206
  - https://github.com/huggingface/transformers/pull/48317
python: "3.11"
reported: {transformers: 5.3.0}
causes: [transformers]
cells:
  - {transformers: 5.2.0}
  - {transformers: 5.21.1}
  - {transformers: 5.22.0}
cpu_only: true
triggers:
  - transformers.{Auto,Llama,CodeLlama}Tokenizer*
signature:
  exception: AssertionError
  message: turned 'add two and two' into 'addtwoandtwo'
control: [--control]
workaround:
  args: [--workaround]
  advice: Load the tokenizer with `PreTrainedTokenizerFast.from_pretrained`, which takes `tokenizer.json` as it is.
