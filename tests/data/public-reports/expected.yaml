# Public reports: errors that a change of version resolved, and look-alikes that none would (cause: null). The logs keep each
# report's exception line and library frames, and nothing personal. The labels are model-labelled, from excerpts of the threads.
diffusers-autoencoder-wan:
  source: Wan-Video/Wan2.1/issues/426
  cause: diffusers
  thread_says: diffusers==0.33.1
librosa-unpack:
  source: diodiogod/TTS-Audio-Suite/issues/266
  cause: librosa
  thread_says: librosa==0.10.1 numpy==1.26.4
torch-float8-e8m0fnu:
  source: facebookresearch/neuroai/issues/155
  cause: torch
  thread_says: torch>=2.7
transformers-register-str:
  source: youssofal/MTPLX/pull/137
  cause: transformers
  thread_says: transformers<5.13 (5.12.1 last good)
torch-sm120:
  source: jupyter/docker-stacks/pull/2288
  cause: torch
  thread_says: the CUDA 12.8 build of torch in place of the 12.4 one
vllm-argparse-utils:
  source: OpenPipe/ART/pull/501
  cause: vllm
  thread_says: vllm==0.13.0
peft-hybridcache:
  source: xorbitsai/inference/pull/5260
  cause: peft
  thread_says: peft>=0.18.0 (HybridCache left in transformers 5.0.0)
transformers-xtts-garbled:
  source: idiap/coqui-ai-TTS/issues/394
  cause: transformers
  thread_says: transformers==4.51.3
flash-attn-undefined-symbol:
  source: Dao-AILab/flash-attention/issues/1832
  cause: flash-attn
  thread_says: flash-attn==2.7.3, or the wheel built for the installed torch
transformers-no-generate:
  source: modelscope/ms-swift/issues/4324
  cause: transformers
  thread_says: transformers==4.51.3
datasets-scripts:
  source: facebookresearch/fairseq/issues/5631
  cause: datasets
  thread_says: datasets==3.6.0
setuptools-pkg-resources:
  source: L-Sun/LGTM/issues/13
  cause: setuptools
  thread_says: setuptools==65.0.0 pip==25.0
hub-use-auth-token:
  source: m-bain/whisperX/pull/1327
  cause: huggingface-hub
  thread_says: huggingface-hub<1.0.0
vllm-aimv2:
  source: nvidia-cosmos/cosmos-rl/pull/180
  cause: vllm
  thread_says: 'vllm==0.10.0 (other threads: transformers<4.54)'
timm-imagenetinfo:
  source: kijai/ComfyUI-HunyuanVideoWrapper/issues/291
  cause: timm
  thread_says: timm==1.0.13
trl-packing-false:
  source: FLock-io/testnet-training-node-quickstart/pull/14
  cause: trl
  thread_says: trl>=0.9.3,<=0.9.6
geometric-lin-edge:
  source: snap-stanford/ogb/issues/319
  cause: torch-geometric
  thread_says: torch-geometric==1.7.2
transformers-past-key-values:
  source: clovaai/donut/issues/155
  cause: transformers
  thread_says: transformers==4.25.1
timm-container-abcs:
  source: ChangyaoTian/VL-LTR/issues/7
  cause: timm
  thread_says: timm==0.4.12
ctranslate2-cudnn9:
  source: KoljaB/RealtimeSTT/pull/138
  cause: ctranslate2
  thread_says: ctranslate2==4.4.0
fairseq-python311:
  source: RVC-Project/Retrieval-based-Voice-Conversion-WebUI/issues/1347
  cause: python
  thread_says: Python 3.9, or a fork of fairseq
mmcv-guard:
  source: open-mmlab/mmcv/issues/2236
  cause: mmcv-full
  thread_says: upgrade mmcv-full
torch-fbgemm-dll:
  source: SevaSk/ecoute/issues/180
  cause: torch
  thread_says: torch==2.3.1
dgl-tensoradapter:
  source: HannesStark/EquiBind/issues/8
  cause: torch
  thread_says: torch==1.10.0
no-wrong-model-class:
  source: QwenLM/Qwen3-VL/issues/681
  cause: null
  thread_says: the wrong model class was used
no-hardcoded-vision-model:
  source: QwenLM/Qwen3-VL/issues/1250
  cause: null
  thread_says: the line was hard-coded for another model
no-datasets-unknown-location:
  source: ngruver/llmtime/issues/4
  cause: null
  thread_says: install datasets (a local folder was imported instead)
no-stale-kernel:
  source: jianfch/stable-ts/issues/443
  cause: null
  thread_says: restarting the interpreter fixed it
no-out-of-memory:
  source: amazon-science/mm-cot/issues/19
  cause: null
  thread_says: lower the batch size
no-checkpoint-model-type:
  source: declare-lab/Emma-X/issues/1
  cause: null
  thread_says: the checkpoint was corrected
numpy2-warning:
  source: written after the warning that torch 2.1.2 prints beside numpy 2.2.6
  cause: numpy
