# /// script
# [tool.fixedin]
# packages = ["torch", "trl"]
# smoke = "trl"
# timeout = 300
# ///
"""Fine-tune a tiny GPT-2 on one sentence with SFTTrainer, and see its loss fall."""

import inspect
import tempfile

import torch
import trl
from datasets import Dataset
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import GPT2Config, GPT2LMHeadModel, PreTrainedTokenizerFast, TrainingArguments
from trl import SFTTrainer

words = ["<pad>", "<end>", "the", "sky", "is", "blue"]
splitter = Tokenizer(models.WordLevel(dict(zip(words, range(len(words)))), unk_token="<pad>"))
splitter.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
tokenizer = PreTrainedTokenizerFast(
    tokenizer_object=splitter, pad_token="<pad>", eos_token="<end>", model_max_length=16
)
torch.manual_seed(0)
model = GPT2LMHeadModel(GPT2Config(vocab_size=len(words), n_embd=16, n_layer=1, n_head=2))
sentence = torch.tensor([[2, 3, 4, 5]])


def loss():
    return model.cpu().eval()(input_ids=sentence, labels=sentence).loss.item()


before = loss()
training = {"max_steps": 20, "learning_rate": 0.02, "bf16": False, "save_strategy": "no", "report_to": "none"}
keywords = {"train_dataset": Dataset.from_dict({"text": ["the sky is blue"] * 8})}
# The settings moved to SFTConfig in 0.9, and the tokenizer's keyword was renamed in 0.12.
if hasattr(trl, "SFTConfig"):
    keywords["args"] = trl.SFTConfig(tempfile.mkdtemp(), dataset_text_field="text", **training)
else:
    keywords.update(args=TrainingArguments(tempfile.mkdtemp(), **training), dataset_text_field="text")
renamed = "processing_class" in inspect.signature(SFTTrainer.__init__).parameters
keywords["processing_class" if renamed else "tokenizer"] = tokenizer
SFTTrainer(model, **keywords).train()

assert loss() < before - 0.1, (before, loss())
