"""DPOTrainer.get_batch_samples overrides an unrelated method that Trainer gained.

python repro.py            train for a step: AttributeError
python repro.py --control  compute the loss of a batch by hand
"""

import inspect
import sys

from datasets import Dataset
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import GPT2Config, GPT2LMHeadModel, PreTrainedTokenizerFast
from trl import DPOConfig, DPOTrainer

words = ["<unk>", "<pad>", "<eos>", "good", "morning", "night"]
backend = Tokenizer(models.WordLevel({word: index for index, word in enumerate(words)}, unk_token="<unk>"))
backend.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
tokenizer = PreTrainedTokenizerFast(
    tokenizer_object=backend, bos_token="<eos>", eos_token="<eos>", pad_token="<pad>"
)
config = GPT2Config(vocab_size=len(words), n_embd=4, n_layer=1, n_head=1)

name = (
    "processing_class"
    if "processing_class" in inspect.signature(DPOTrainer.__init__).parameters
    else "tokenizer"
)
trainer = DPOTrainer(
    GPT2LMHeadModel(config),
    GPT2LMHeadModel(config),
    args=DPOConfig("out", max_steps=1, use_cpu=True, bf16=False, save_strategy="no", report_to=[]),
    train_dataset=Dataset.from_dict({"prompt": ["good"], "chosen": [" morning"], "rejected": [" night"]}),
    **{name: tokenizer},
)
if "--control" in sys.argv:
    loss = trainer.compute_loss(trainer.model, next(iter(trainer.get_train_dataloader()))).item()
else:
    loss = trainer.train().training_loss
assert loss > 0, loss
print("ok")
