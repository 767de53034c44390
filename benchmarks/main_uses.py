"""Import each named package and use its main class, on a CPU and with no download.

    python benchmarks/main_uses.py PACKAGE...

It runs in the environment that is judged, so it needs nothing of fixedin's. Each use keeps to what the
package has offered for years. The exit code is 1 if any fails, and the last line names the failures.
"""

import sys
import tempfile
import traceback

WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "a", "b", "c"]


def tiny_bert():
    from transformers import AutoModelForMaskedLM, BertConfig

    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 8}
    return AutoModelForMaskedLM.from_config(BertConfig(vocab_size=len(WORDS), **sizes))


def tiny_tokenizer():
    from tokenizers import Tokenizer, models, pre_tokenizers

    tokenizer = Tokenizer(models.WordLevel({word: at for at, word in enumerate(WORDS)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    return tokenizer


def wrapped_tokenizer():
    from transformers import PreTrainedTokenizerFast

    special = {"pad_token": "[PAD]", "unk_token": "[UNK]", "eos_token": "[SEP]"}
    return PreTrainedTokenizerFast(tokenizer_object=tiny_tokenizer(), model_max_length=16, **special)


def fit_with(lightning):
    import torch

    class Model(lightning.LightningModule):
        def __init__(self):
            super().__init__()
            self.layer = torch.nn.Linear(2, 1)

        def training_step(self, batch, at):
            return self.layer(batch).sum()

        def configure_optimizers(self):
            return torch.optim.SGD(self.parameters(), lr=0.1)

    trainer = lightning.Trainer(max_epochs=1, accelerator="cpu", default_root_dir=tempfile.mkdtemp())
    trainer.fit(Model(), torch.utils.data.DataLoader(torch.ones(4, 2), batch_size=2))


def use_torch():
    import torch

    layer = torch.nn.Linear(2, 1)
    layer(torch.ones(2)).backward()
    torch.optim.Adam(layer.parameters()).step()


def use_torchvision():
    import torch
    from PIL import Image
    from torchvision import models, ops, transforms

    models.resnet18().eval()(transforms.ToTensor()(Image.new("RGB", (32, 32)))[None])
    ops.nms(torch.tensor([[0.0, 0, 1, 1]]), torch.ones(1), 0.5)


def use_torchaudio():
    import torch
    import torchaudio

    torchaudio.transforms.MelSpectrogram(n_mels=8)(torch.randn(1, 800))


def use_transformers():
    import torch
    from transformers import AutoTokenizer, Trainer  # noqa: F401

    tiny_bert()(torch.tensor([wrapped_tokenizer()("a b")["input_ids"]]))


def use_accelerate():
    import torch
    from accelerate import Accelerator

    accelerator, layer = Accelerator(cpu=True), torch.nn.Linear(2, 1)
    layer, optimizer = accelerator.prepare(layer, torch.optim.SGD(layer.parameters(), lr=0.1))
    accelerator.backward(layer(torch.ones(2)).sum())
    optimizer.step()


def use_peft():
    import torch
    from peft import LoraConfig, get_peft_model

    get_peft_model(tiny_bert(), LoraConfig(target_modules=["query"]))(input_ids=torch.tensor([[5, 6]]))


def use_datasets():
    from datasets import Dataset, load_dataset  # noqa: F401

    rows = Dataset.from_dict({"x": [1, 2]}).map(lambda row: {"y": row["x"] + 1})
    assert rows.with_format("numpy")[1]["y"] == 3


def use_diffusers():
    import torch
    from diffusers import DDPMPipeline, DDPMScheduler, UNet2DModel

    blocks = {"down_block_types": ("DownBlock2D",), "up_block_types": ("UpBlock2D",)}
    unet = UNet2DModel(sample_size=8, block_out_channels=(32,), layers_per_block=1, **blocks)
    unet(torch.randn(1, 3, 8, 8), 1)
    DDPMPipeline(unet, DDPMScheduler())


def use_trl():
    import trl
    from datasets import Dataset
    from transformers import AutoModelForCausalLM, GPT2Config, TrainingArguments

    model = AutoModelForCausalLM.from_config(GPT2Config(vocab_size=len(WORDS), n_embd=8, n_layer=1, n_head=2))
    common = {"output_dir": tempfile.mkdtemp(), "report_to": [], "max_steps": 1, "bf16": False}
    takes = trl.SFTTrainer.__init__
    while hasattr(takes, "__wrapped__"):
        takes = takes.__wrapped__
    keyword = "processing_class" if "processing_class" in takes.__code__.co_varnames else "tokenizer"
    given = {keyword: wrapped_tokenizer(), "train_dataset": Dataset.from_dict({"text": ["a b c"] * 2})}
    if hasattr(trl, "SFTConfig"):
        given["args"] = trl.SFTConfig(dataset_text_field="text", use_cpu=True, **common)
    else:
        given.update(args=TrainingArguments(**common), dataset_text_field="text")
    trl.SFTTrainer(model=model, **given).train()


def use_deepspeed():
    import deepspeed

    assert callable(deepspeed.initialize)
    assert deepspeed.DeepSpeedConfig({"train_batch_size": 2}).train_batch_size == 2


def use_pytorch_lightning():
    import pytorch_lightning

    fit_with(pytorch_lightning)


def use_lightning():
    import lightning.pytorch

    fit_with(lightning.pytorch)


def use_torchmetrics():
    import torch
    from torchmetrics import MeanSquaredError

    assert MeanSquaredError()(torch.ones(2), torch.zeros(2)) == 1


def use_sentence_transformers():
    from sentence_transformers import SentenceTransformer

    folder = tempfile.mkdtemp()
    tiny_bert().save_pretrained(folder)
    wrapped_tokenizer().save_pretrained(folder)
    assert SentenceTransformer(folder, device="cpu").encode(["a b"]).shape == (1, 8)


def use_timm():
    import timm
    import torch

    timm.create_model("resnet18").eval()(torch.randn(1, 3, 32, 32))


def use_bitsandbytes():
    import bitsandbytes

    bitsandbytes.nn.Linear8bitLt(4, 4)  # running it takes a GPU


def use_xformers():
    import xformers.ops

    assert callable(xformers.ops.memory_efficient_attention)  # running it takes a GPU
    xformers.ops.LowerTriangularMask()


def use_evaluate():
    import datasets
    import evaluate

    class Count(evaluate.Metric):
        def _info(self):
            number = datasets.Value("int32")
            features = datasets.Features({"predictions": number, "references": number})
            return evaluate.MetricInfo(description="", citation="", features=features)

        def _compute(self, predictions, references):
            return {"count": len(predictions)}

    assert Count(cache_dir=tempfile.mkdtemp()).compute(predictions=[1], references=[1]) == {"count": 1}


def use_tokenizers():
    assert tiny_tokenizer().encode("a b").ids == [5, 6]


def use_safetensors():
    from safetensors import deserialize, safe_open  # noqa: F401

    header = b'{"x":{"dtype":"U8","shape":[1],"data_offsets":[0,1]}}'
    assert deserialize(len(header).to_bytes(8, "little") + header + b"\0")[0][0] == "x"


def use_huggingface_hub():
    from huggingface_hub import HfApi, hf_hub_url

    HfApi()
    assert hf_hub_url("a/b", "config.json").endswith("config.json")


def use_tensorboard():
    from torch.utils.tensorboard import SummaryWriter

    with SummaryWriter(tempfile.mkdtemp()) as writer:
        writer.add_scalar("loss", 1.0, 0)


def use_torch_geometric():
    import torch
    from torch_geometric.nn import GCNConv

    GCNConv(2, 2)(torch.ones(2, 2), torch.tensor([[0, 1], [1, 0]]))


def use_einops():
    import torch
    from einops.layers.torch import Rearrange

    assert Rearrange("a b -> b a")(torch.ones(2, 3)).shape == (3, 2)


def use_kornia():
    import kornia
    import torch

    kornia.augmentation.RandomHorizontalFlip(p=1)(torch.rand(1, 3, 4, 4))


def use_numpy():
    import numpy
    import torch

    assert torch.from_numpy(numpy.ones(2)).numpy().sum() == 2


def main(packages):
    failures = []
    for package in packages:
        try:
            globals()[f"use_{package.replace('-', '_')}"]()
        except Exception as error:
            traceback.print_exc()
            failures.append(f"{package}: {type(error).__name__}: {' '.join(str(error).split())[:200]}")
    print("; ".join(failures))
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
