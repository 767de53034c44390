"""The assistant mask runs to the end of the chat when a reply's last character belongs to no token.

python repro.py               a reply that ends in a space: the next user turn is masked as the assistant's
python repro.py --control     a reply that ends in a word
python repro.py --workaround  trim the reply in the template
"""

import sys

from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import PreTrainedTokenizerFast

backend = Tokenizer(models.WordLevel({"?": 0, "ask": 1, "reply": 2}, unk_token="?"))
backend.pre_tokenizer = pre_tokenizers.Whitespace()
tokenizer = PreTrainedTokenizerFast(tokenizer_object=backend)

reply = "{{ turn.content | trim }}" if "--workaround" in sys.argv else "{{ turn.content }}"
tokenizer.chat_template = (
    "{% for turn in messages %}{% if turn.role == 'user' %}{{ turn.content }}{% else %}"
    "{% generation %}" + reply + "{% endgeneration %}{% endif %}{{ ' ' }}{% endfor %}"
)
chat = [
    {"role": "user", "content": "ask"},
    {"role": "assistant", "content": "reply" if "--control" in sys.argv else "reply "},
    {"role": "user", "content": "ask ask"},
]
mask = tokenizer.apply_chat_template(chat, return_dict=True, return_assistant_tokens_mask=True)
assert mask["assistant_masks"] == [0, 1, 0, 0], f"the assistant mask is {mask['assistant_masks']}"
print("ok")
