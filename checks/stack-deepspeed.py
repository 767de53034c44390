# /// script
# [tool.fixedin]
# packages = ["torch", "transformers", "accelerate", "peft", "deepspeed"]
# stack = true
# timeout = 300
# ///
"""Train a LoRA adapter of a tiny Llama through accelerate under ZeRO stage 2, as plain torch would."""

import copy
import os
import tempfile

import deepspeed
import torch
from accelerate import Accelerator, DeepSpeedPlugin
from peft import LoraConfig, get_peft_model
from transformers import LlamaConfig, LlamaForCausalLM

backend = "nccl" if torch.cuda.is_available() else "gloo"
os.environ.update(RANK="0", LOCAL_RANK="0", WORLD_SIZE="1", MASTER_ADDR="127.0.0.1", MASTER_PORT="0")
os.environ.update(GLOO_SOCKET_IFNAME="lo", NCCL_SOCKET_IFNAME="lo")
if backend == "gloo":
    os.environ["ACCELERATE_TORCH_DEVICE"] = "cpu"  # or accelerate counts CPUs, which torch can do from 2.1
torch.distributed.init_process_group(backend, f"file://{tempfile.mkdtemp()}/store", rank=0, world_size=1)
deepspeed.ops.__compatible_ops__["deepspeed_shm_comm"] = False  # or it is compiled at start

torch.manual_seed(0)
base = LlamaForCausalLM(
    LlamaConfig(
        vocab_size=16, hidden_size=32, intermediate_size=8, num_hidden_layers=1, num_attention_heads=2
    )
)
model = get_peft_model(base, LoraConfig(task_type="CAUSAL_LM", r=4))
text = torch.tensor([[3, 1, 4, 15, 9, 2, 6, 5]])


def optimizer_of(model):
    # torch's own Adam needs no compiler.
    return torch.optim.Adam([weight for weight in model.parameters() if weight.requires_grad], lr=0.02)


def train(model, optimizer, backward, text):
    losses = []
    for _ in range(10):
        loss = model(input_ids=text, labels=text).loss
        backward(loss)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
    return torch.tensor(losses)


plain = copy.deepcopy(model)
expected = train(plain, optimizer_of(plain), torch.Tensor.backward, text)

# The default buckets would take gigabytes.
zero = {"stage": 2, "reduce_bucket_size": 1000, "allgather_bucket_size": 1000}
config = {"train_micro_batch_size_per_gpu": 1, "gradient_clipping": 0.0, "zero_optimization": zero}
accelerator = Accelerator(deepspeed_plugin=DeepSpeedPlugin(hf_ds_config=config))
engine, optimizer = accelerator.prepare(model, optimizer_of(model))
found = train(engine, optimizer, accelerator.backward, text.to(engine.device))

assert (engine.zero_optimization_stage(), engine.global_steps) == (2, 10)
assert expected[-1] < expected[0] - 0.05, expected
assert torch.allclose(found, expected, atol=5e-3), (found, expected)
torch.distributed.destroy_process_group()
