"""DPOTrainer adds an end-of-sequence token to answers that the chat template has ended already.

python repro.py               conversations: each answer has the token twice
python repro.py --control     plain text, which needs the token
python repro.py --workaround  render the conversations first, and cut the template's own ending off
"""

import sys

from datasets import Dataset
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import GPT2Config, GPT2LMHeadModel, PreTrainedTokenizerFast
from trl import DPOConfig, DPOTrainer, apply_chat_template

words = ["<unk>", "<pad>", "<eos>", "ready", "yes", "no"]
backend = Tokenizer(models.WordLevel({word: index for index, word in enumerate(words)}, unk_token="<unk>"))
backend.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
tokenizer = PreTrainedTokenizerFast(tokenizer_object=backend, eos_token="<eos>", pad_token="<pad>")
tokenizer.chat_template = "{% for message in messages %}{{ message['content'] + eos_token }}{% endfor %}"

row = {"prompt": "ready", "chosen": "yes", "rejected": "no"}
if "--control" not in sys.argv:
    row = {
        key: [{"role": "user" if key == "prompt" else "assistant", "content": text}]
        for key, text in row.items()
    }
if "--workaround" in sys.argv:
    row = apply_chat_template(row, tokenizer)
    for key in ("chosen", "rejected"):
        row[key] = row[key].rpartition(tokenizer.eos_token)[0]

trainer = DPOTrainer(
    GPT2LMHeadModel(GPT2Config(vocab_size=len(words), n_embd=4, n_layer=1, n_head=1)),
    args=DPOConfig("out", use_cpu=True, bf16=False, report_to=[]),
    train_dataset=Dataset.from_list([row]),
    processing_class=tokenizer,
)
prepared = trainer.train_dataset[0]
answer = tokenizer.convert_ids_to_tokens(prepared.get("chosen_input_ids") or prepared["chosen_ids"])
assert answer == ["yes", "<eos>"], f"the chosen answer is trained as {' '.join(answer)}"
print("ok")
