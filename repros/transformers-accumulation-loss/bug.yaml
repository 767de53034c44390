title: Gradient accumulation silently trains on another loss than the full batch does
impact: wrong-result
cause: >-
  A language model averages its loss over the labelled tokens of each small batch, and `Trainer` then averages
  those means. Where the small batches hold different numbers of labelled tokens, those in the shorter ones
  weigh too much. transformers 4.46.0 counts the tokens of the whole step first, and divides by that.
note: >-
  The fix reaches only models whose `forward` accepts the count; the script uses Llama. transformers 4.46.0 is
  yanked, because it does not work on Python 3.8. In 5.2.0, 5.3.0 and 5.4.0 even the control fails, through another
  silent bug, transformers-accumulation-divided-twice.
links:
  - https://github.com/huggingface/transformers/pull/34191
  - https://github.com/huggingface/blog/pull/2414
python: "3.11"
reported: {torch: 2.13.0, transformers: 4.45.2}
causes: [transformers]
cells:
  - {transformers: 4.46.0}
with: [accelerate]
triggers:
  - transformers.*TrainingArguments(gradient_accumulation_steps!=1) and transformers.Trainer
  - "*(gradient_accumulation_steps!=1) and transformers.Trainer"
signature:
  exception: AssertionError
  message: the step differs from that of the full batch by \d+%
control: [--control]
workaround:
  args: [--workaround]
  advice: Use one large batch in place of accumulation, or give every small batch the same number of labelled tokens.
