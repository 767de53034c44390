# /// script
# [tool.fixedin]
# packages = ["torch", "transformers", "accelerate", "peft"]
# stack = true
# timeout = 300
# ///
"""Train a LoRA adapter of a tiny Llama through accelerate, save it, and merge it into the untouched base."""

import copy
import tempfile

import torch
from peft import LoraConfig, PeftModel, get_peft_model
from transformers import LlamaConfig, LlamaForCausalLM, Trainer, TrainingArguments

torch.manual_seed(0)
base = LlamaForCausalLM(
    LlamaConfig(
        vocab_size=16, hidden_size=32, intermediate_size=8, num_hidden_layers=1, num_attention_heads=2
    )
)
model = get_peft_model(copy.deepcopy(base), LoraConfig(task_type="CAUSAL_LM", r=4))
text = torch.tensor([3, 1, 4, 15, 9, 2, 6, 5])


def loss_of(model):
    return model.cpu().eval()(input_ids=text[None], labels=text[None]).loss.item()


before = loss_of(base)
folder = tempfile.mkdtemp()
arguments = TrainingArguments(folder, max_steps=20, learning_rate=0.02, save_strategy="no", report_to="none")
trainer = Trainer(model=model, args=arguments, train_dataset=[{"input_ids": text, "labels": text}] * 8)
trainer.train()
trainer.save_model(folder)

after = loss_of(model)
assert after < before - 0.1, (before, after)
merged = loss_of(PeftModel.from_pretrained(base, folder).merge_and_unload())
assert abs(merged - after) < 1e-3, (after, merged)
