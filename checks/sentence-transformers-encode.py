# /// script
# [tool.fixedin]
# packages = ["torch", "sentence-transformers"]
# smoke = "sentence-transformers"
# ///
"""Encode sentences with a tiny BERT, and get the same vectors after saving and loading it."""

import os
import tempfile

import torch
from sentence_transformers import SentenceTransformer
from transformers import BertConfig, BertModel

torch.manual_seed(0)
folder, saved = tempfile.mkdtemp(), tempfile.mkdtemp()
words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "red", "blue", "sky"]
with open(os.path.join(folder, "vocab.txt"), "w") as file:
    file.write("\n".join(words))
sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
BertModel(BertConfig(vocab_size=len(words), **sizes)).save_pretrained(folder)

sentences = ["red sky", "blue", "red sky"]
model = SentenceTransformer(folder)
vectors = torch.as_tensor(model.encode(sentences))
assert vectors.shape == (3, 16), vectors.shape
assert torch.allclose(vectors[0], vectors[2], atol=1e-5) and not torch.allclose(vectors[0], vectors[1])

model.save(saved)
assert torch.allclose(vectors, torch.as_tensor(SentenceTransformer(saved).encode(sentences)), atol=1e-5)
