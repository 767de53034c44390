"""SFTTrainer passes processing_class to a Trainer from before that name.

python repro.py            build an SFTTrainer: TypeError
python repro.py --control  build a plain Trainer
"""

import sys

from datasets import Dataset
from tokenizers import Tokenizer, models
from transformers import GPT2Config, GPT2LMHeadModel, PreTrainedTokenizerFast, Trainer
from trl import SFTConfig, SFTTrainer

backend = Tokenizer(models.WordLevel({"<pad>": 0, "good": 1}, unk_token="<pad>"))
tokenizer = PreTrainedTokenizerFast(tokenizer_object=backend, eos_token="<pad>", pad_token="<pad>")
given = {
    "model": GPT2LMHeadModel(GPT2Config(vocab_size=2, n_embd=4, n_layer=1, n_head=1)),
    "args": SFTConfig("out", use_cpu=True, bf16=False, report_to=[]),
    "train_dataset": Dataset.from_dict({"text": ["good"]}),
}
trainer = Trainer(**given) if "--control" in sys.argv else SFTTrainer(**given, processing_class=tokenizer)
assert len(trainer.train_dataset) == 1
print("ok")
