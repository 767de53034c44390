# /// script
# [tool.fixedin]
# packages = ["torch", "transformers", "accelerate"]
# stack = true
# timeout = 300
# ///
"""Train a tiny GPT-2 with Trainer, save it, load it, and have it generate what it learnt."""

import tempfile

import torch
from transformers import AutoModelForCausalLM, GPT2Config, GPT2LMHeadModel, Trainer, TrainingArguments

torch.manual_seed(0)
model = GPT2LMHeadModel(
    GPT2Config(vocab_size=16, n_positions=16, n_embd=32, n_layer=1, n_head=2, bos_token_id=0, eos_token_id=0)
)
text = torch.tensor([3, 1, 4, 15, 9, 2, 6, 5])
folder = tempfile.mkdtemp()
arguments = TrainingArguments(folder, max_steps=60, learning_rate=0.02, save_strategy="no", report_to="none")
trainer = Trainer(model=model, args=arguments, train_dataset=[{"input_ids": text, "labels": text}] * 8)
trainer.train()
trainer.save_model(folder)

loaded = AutoModelForCausalLM.from_pretrained(folder)
said = loaded.generate(text[None, :1], max_new_tokens=7, do_sample=False, pad_token_id=0)
assert said[0].tolist() == text.tolist(), said
