# Public reports that `fixedin diagnose` was developed on: regression data, and no measure of its accuracy.
# Model-labelled from excerpts of the threads. No resolution was reproduced.
#   works        the changes of version that the thread says resolved it. A bare name is "upgrade it", as of `date`.
#   admits       where `diagnose` agrees with the thread: a release that its first advice must take in
#   resolved_by  of a look-alike: what resolved it instead

reports:
- source: https://github.com/baichuan-inc/Baichuan2/issues/192
  works: [transformers==4.33.2]
  text: 'AttributeError: ''BaichuanTokenizer'' object has no attribute ''sp_model'''
- source: https://github.com/microsoft/OmniParser/pull/324
  works: [transformers==4.39.3]
  text: 'AttributeError: ''Florence2ForConditionalGeneration'' object has no attribute ''_supports_sdpa'''
- source: https://github.com/derrian-distro/LoRA_Easy_Training_Scripts/issues/269
  works: [python==3.11]
  text: |-
    ERROR: Could not find a version that satisfies the requirement torch==2.3.1 (from versions: none)
    ERROR: No matching distribution found for torch==2.3.1
- source: https://github.com/huggingface/transformers/issues/5593
  works: [torch]
  date: '2020-07-17'
  text: |-
    transformers==3.0.2
    AttributeError: 'Tensor' object has no attribute 'ndim'
- source: https://github.com/tdrussell/diffusion-pipe/pull/271
  works: [transformers==4.52.3, transformers<4.52]
  text: 'NameError: name ''Replicate'' is not defined'
- source: https://github.com/Damarcreative/rem-wm/pull/4
  admits: diffusers==0.32.0
  works: [diffusers==0.32.0]
  text: |-
    diffusers==0.4.2
    ImportError: cannot import name 'cached_download' from 'huggingface_hub'
- source: https://github.com/jfischoff/svd-inpainting/issues/4
  admits: diffusers==0.25.0
  works: [diffusers==0.25.0]
  text: |-
    diffusers==0.26.3
    ImportError: cannot import name 'FromOriginalControlnetMixin' from 'diffusers.loaders'
- source: https://github.com/gagan3012/keytotext/issues/77
  works: [torchmetrics==0.6.0, transformers==4.12.3]
  text: 'ValueError: transformers.models.auto.__spec__ is None'
- source: https://github.com/clovaai/donut/issues/53
  works: [transformers==4.21.1]
  text: 'ValueError: The following `model_kwargs` are not used by the model: [''encoder_outputs'']'
- source: https://github.com/NVlabs/hymba/issues/6
  admits: transformers==4.47.0
  works: [transformers==4.47.0]
  text: |-
    transformers==4.48.1
    ImportError: cannot import name 'is_torch_greater_or_equal_than_1_13' from 'transformers.pytorch_utils' (/env/lib/python3.10/site-packages/transformers/pytorch_utils.py)
- source: https://github.com/deepset-ai/haystack/issues/41
  works: [transformers==2.5.1]
  text: 'ImportError: cannot import name ''pipeline'' from ''transformers'' (C:\env\lib\site-packages\transformers\__init__.py)'
- source: https://github.com/zhengchen1999/DAT/issues/73
  works: [torch==1.8.0, timm==0.4.12]
  text: 'AttributeError: module ''torch'' has no attribute ''fx'''
- source: https://github.com/DevinKreuzer/SAN/issues/5
  admits: torch==1.7.0
  works: [torch==1.7.0]
  text: |-
    torch==1.6.0
    AttributeError: module 'torch' has no attribute 'nansum'
- source: https://github.com/unitaryai/detoxify/pull/83
  works: [pytorch-lightning<2.0]
  text: 'FAILED tests/test_trainer.py::test_trainer - TypeError: __init__() got an unexpected keyword argument ''gpus'''
- source: https://github.com/huggingface/trl/issues/667
  works: [trl==0.4.0]
  text: |-
    trl==0.5.0
    name 'PeftModel' is not defined
- source: https://github.com/TheLastBen/fast-stable-diffusion/issues/1937
  works: [xformers]
  date: '2023-04-03'
  text: |-
    WARNING[XFORMERS]: xFormers can't load C++/CUDA extensions. xFormers was built for:
        PyTorch 1.13.1+cu117 with CUDA 1107 (you have 2.0.0+cu118)
        Python  3.9.16 (you have 3.9.16)
- source: https://github.com/tugstugi/mongolian-speech-recognition/issues/13
  admits: librosa==0.6.3
  works: [librosa==0.6.3]
  text: 'AttributeError: module ''librosa'' has no attribute ''output'''
- source: https://github.com/speechbrain/speechbrain/issues/1745
  works: [torchaudio==0.12.1]
  text: |-
    torchaudio==0.13.0
    InputType not supported.
- source: https://github.com/pncnmnp/phoenix10.1/issues/9
  works: [torch, torchaudio]
  date: '2023-04-07'
  text: |-
    OSError: dlopen(/env/lib/python3.10/site-packages/torchaudio/lib/libtorchaudio.so, 0x0006): Symbol not found: __ZN2at27getStepCallbacksUnlessEmptyENS_11RecordScopeE
      Referenced from: /env/lib/python3.10/site-packages/torchaudio/lib/libtorchaudio.so
      Expected in: /env/lib/python3.10/site-packages/torch/lib/libtorch_cpu.dylib
- source: https://github.com/DrewThomasson/ebook2audiobook/issues/1677
  admits: torchaudio==2.7.1
  works: [torch==2.7.1, torchaudio==2.7.1]
  text: '_detect_background() error: module ''torchaudio'' has no attribute ''AudioMetaData'''
- source: https://github.com/open-mmlab/mmdetection/issues/5803
  admits: mmcv-full==1.2.0
  works: [mmcv-full==1.2.0, mmcv==1.2.0, mmdet]
  date: '2021-08-07'
  text: 'AssertionError: MMCV==1.3.9 is used but incompatible. Please install mmcv>=[1, 1, 4], <=[1, 2, 0].'
- source: https://github.com/open-mmlab/mmyolo/issues/829
  admits: mmdet==3.0.0rc6
  works: ['mmdet>=3.0.0rc6,<3.1.0']
  text: |-
    mmdet==3.1.0
    E   AssertionError: MMDetection==3.1.0 is used but incompatible. Please install mmdet>=3.0.0rc6, <3.1.0.
- source: https://github.com/LUOyk1999/DAGformer/issues/2
  admits: torch-geometric==2.2.0
  works: [torch-geometric==2.2.0]
  text: |-
    torch-geometric==2.3.1
    AttributeError: module 'torch' has no attribute 'sparse_csc'
- source: https://github.com/tsy935/graphs4mer/issues/6
  works: [torch-geometric==2.3.0]
  text: |-
    torch==1.12.0
    pytorch-lightning==1.9.5
    RuntimeError: one of the variables needed for gradient computation has been modified by an inplace operation: [torch.cuda.LongTensor [588]] is at version 2; expected version 0 instead.
- source: https://github.com/vllm-project/vllm/issues/9515
  works: [numpy==1.26.4]
  text: 'ValueError: Model architectures [''LlamaForCausalLM''] are not supported for now. Supported architectures'
- source: https://github.com/vinits5/pcrnet_pytorch/issues/16
  admits: torch==1.13.1
  works: [torch==1.13.1]
  text: |-
    ERROR: Could not find a version that satisfies the requirement torch==1.4.0 (from versions: 1.11.0, 1.12.0, 1.12.1, 1.13.0, 1.13.1, 2.0.0, 2.0.1, 2.1.0, 2.1.1, 2.1.2, 2.2.0, 2.2.1)
    ERROR: No matching distribution found for torch==1.4.0
- source: https://github.com/google/prompt-to-prompt/issues/25
  works: [diffusers]
  date: '2022-12-13'
  text: |-
    TypeError                                 Traceback (most recent call last)
    /env/lib/python3.8/dist-packages/diffusers/pipeline_utils.py in from_pretrained(cls, pretrained_model_name_or_path, **kwargs)
    --> 373                 load_method = getattr(class_obj, load_method_name)

    TypeError: getattr(): attribute name must be string
- source: https://github.com/vladmandic/sdnext/issues/4125
  admits: diffusers==0.35.0
  works: [diffusers==0.35.0]
  text: 'AttributeError: module diffusers has no attribute SkyReelsV2DiffusionForcingPipeline'
- source: https://github.com/microsoft/FLAML/issues/917
  works: [transformers]
  date: '2023-02-10'
  text: |-
    KeyError                                  Traceback (most recent call last)
    /env/lib/python3.8/dist-packages/transformers/modeling_utils.py in _load_pretrained_model(cls, model, state_dict)
    -> 2002                         and state_dict[checkpoint_key].shape != model_state_dict[model_key].shape

    KeyError: 'bert.embeddings.LayerNorm.weight'
- source: https://github.com/LiheYoung/Depth-Anything/issues/70
  works: [transformers==4.38.0]
  text: 'KeyError: ''depth_anything'''
- source: https://github.com/pytorch/pytorch/pull/189294
  admits: scipy==1.13.1
  works: [scipy==1.13.1]
  text: |-
    scipy==1.10.1
    numpy==2.2.6
    ValueError: numpy.dtype size changed
- source: https://github.com/facebookresearch/DeeperCluster/issues/14
  works: [torch==1.0.0]
  text: |-
    Traceback (most recent call last):
      File "/project/model_factory.py", line 123, in to_cuda
        process_group=group,
    TypeError: __init__() got an unexpected keyword argument 'process_group'
- source: https://github.com/yangyanli/DO-Conv/issues/2
  works: [torch==1.4.0]
  text: |-
    torch==1.1.0
    torchvision==0.3.0
        from torch._jit_internal import Optional
    ImportError: cannot import name 'Optional'
- source: https://github.com/ray075hl/DeepPhotoStyle_pytorch/issues/11
  works: [torch==0.4.1]
  text: 'ImportError: cannot import name ''_update_worker_pids'' from ''torch._C'''
- source: https://github.com/meta-pytorch/torchtune/issues/846
  admits: torch==2.2.2
  works: [torch==2.2.2]
  text: 'ImportError: cannot import name ''return_and_correct_aliasing'' from ''torch.utils._python_dispatch'''
- source: https://github.com/ddw2AIGROUP2CQUPT/HumanVLM/issues/1
  works: [transformers==4.42.0]
  text: 'RuntimeError: The size of tensor a (256) must match the size of tensor b (729) at non-singleton dimension 1'
- source: https://github.com/yangbang18/ZeroNLG/issues/1
  works: [transformers==4.12.5]
  text: |-
    transformers==4.28.1
    RuntimeError: The size of tensor a (192) must match the size of tensor b (576) at non-singleton dimension 0
- source: https://github.com/QwenLM/Qwen3/issues/1209
  works: [transformers==4.49.0]
  text: 'RuntimeError: The size of tensor a (369) must match the size of tensor b (370) at non-singleton dimension 2'
- source: https://github.com/InternLM/InternLM-XComposer/issues/258
  works: [transformers==4.33.2]
  text: |2-
      File "/cache/modules/transformers_modules/internlm-xcomposer2-vl-7b/modeling_internlm2.py", line 820, in _prepare_decoder_attention_mask
        expanded_attn_mask + combined_attention_mask)
    RuntimeError: The size of tensor a (1377) must match the size of tensor b (1376) at non-singleton dimension 3
- source: https://github.com/apple/ml-slowfast-llava/issues/2
  works: [transformers==4.40.0]
  text: 'RuntimeError: The size of tensor a (4096) must match the size of tensor b (4097) at non-singleton dimension 3'
- source: https://github.com/conda/conda/issues/13812
  works: [torch==2.2.2]
  text: |-
    Traceback (most recent call last):
      File "/env/lib/python3.6/site-packages/torch/__init__.py", line 197, in <module>
        from torch._C import *  # noqa: F403
    ImportError: /env/lib/python3.6/site-packages/torch/lib/libtorch_cpu.so: undefined symbol: iJIT_NotifyEvent
- source: https://github.com/bytedance/DreamO/issues/120
  admits: transformers==4.57.1
  works: [transformers==4.57.1]
  text: |-
    RuntimeError: Failed to import diffusers.pipelines.flux.pipeline_flux because of the following error (look up to see its traceback):
    Failed to import diffusers.loaders.lora_pipeline because of the following error (look up to see its traceback):
    No module named 'transformers.modeling_layers'
- source: https://github.com/showlab/Tune-A-Video/issues/40
  admits: diffusers==0.11.1
  works: [diffusers==0.11.1]
  text: 'ModuleNotFoundError: No module named ''diffusers.modeling_utils'''
- source: https://github.com/chaojie/ComfyUI-AniPortrait/issues/26
  admits: diffusers==0.28.2
  works: [diffusers==0.28.2]
  text: No module named 'diffusers.models.dual_transformer_2d'
- source: https://github.com/huggingface/diffusers/issues/4356
  works: [diffusers==0.18.2, diffusers==0.19.3]
  text: |-
    diffusers==0.19.2
    ModuleNotFoundError: No module named 'diffusers.utils.dummy_torch_and_transformers_and_objects'
- source: https://github.com/wooyeolbaek/attention-map-diffusers/issues/24
  admits: diffusers==0.34.0
  works: [diffusers==0.34.0]
  text: 'TypeError: FluxSingleTransformerBlock.forward() missing 1 required positional argument: ''encoder_hidden_states'''
- source: https://github.com/TonyLianLong/LLM-groundedDiffusion/issues/17
  works: [transformers==4.39.3, peft==0.10.0]
  text: |-
    transformers==4.13.0
    diffusers==0.27.2
    TypeError: Linear.forward() takes 2 positional arguments but 3 were given
- source: https://github.com/huggingface/diffusers/issues/3580
  works: [diffusers==0.16.1]
  text: |-
    diffusers==0.17.0.dev0
    TypeError: XFormersAttnProcessor.__call__() got an unexpected keyword argument 'temb'
- source: https://github.com/zai-org/GLM-4/issues/623
  works: [transformers==4.44.0]
  text: 'ValueError: too many values to unpack (expected 2)'
- source: https://github.com/neuralmagic/yolov5/pull/226
  admits: pillow==9.5.0
  works: [pillow<10.0.0]
  text: |-
    pillow==10.0.0
    AttributeError: 'FreeTypeFont' object has no attribute 'getsize'
- source: https://github.com/pytorch/pytorch/pull/104760
  admits: pillow==9.2.0
  works: [pillow==9.2.0]
  text: |2-
      File "/env/lib/python3.10/site-packages/detectron2/data/transforms/transform.py", line 46, in ExtentTransform
        def __init__(self, src_rect, output_size, interp=Image.LINEAR, fill=0):
    AttributeError: module 'PIL.Image' has no attribute 'LINEAR'. Did you mean: 'BILINEAR'?
- source: https://github.com/computervisioneng/automatic-number-plate-recognition-python-yolov8/issues/18
  admits: pillow==9.5.0
  works: [pillow==9.5.0]
  text: |2-
      File "/env/lib/python3.8/site-packages/easyocr/utils.py", line 576, in compute_ratio_and_resize
        img = cv2.resize(img,(int(model_height*ratio),model_height),interpolation=Image.ANTIALIAS)
    AttributeError: module 'PIL.Image' has no attribute 'ANTIALIAS'
- source: https://github.com/pytorch/pytorch/issues/31285
  works: [torch==1.12.0]
  text: |-
    torch==1.12.0+cu102
    Cuda error: no kernel image is available for execution on the device
- source: https://github.com/unitaryai/detoxify/issues/49
  works: [transformers==4.17.0]
  text: 'TypeError: expected str, bytes or os.PathLike object, not NoneType'
- source: https://github.com/WenjieDu/PyPOTS/issues/711
  works: [transformers==4.31.0]
  text: |-
    transformers==4.50.3
    /env/lib/python3.11/site-packages/transformers/modeling_utils.py:547: in load_state_dict
        if checkpoint_file.endswith(".safetensors") and is_safetensors_available():
    E   AttributeError: 'NoneType' object has no attribute 'endswith'
- source: https://github.com/unitaryai/detoxify/issues/75
  works: [transformers==4.22.1, transformers==4.24.0]
  text: 'TypeError: ''NoneType'' object is not subscriptable'
- source: https://github.com/huggingface/optimum-habana/pull/2160
  admits: peft==0.15.0
  works: [peft==0.15.0]
  text: 'ImportError: peft>=0.15.0 is required for a normal functioning of this module, but found peft==0.12.0.'
- source: https://github.com/ktlKTL/C-LLM/issues/1
  admits: trl==0.7.4
  works: [trl==0.7.4]
  text: 'ImportError: cannot import name ''PeftSavingCallback'' from ''trl.trainer.utils'''
- source: https://github.com/caikit/caikit-nlp/pull/147
  admits: accelerate==0.21.0
  works: [accelerate==0.21.0]
  text: 'ImportError: accelerate>=0.20.3 is required for a normal functioning of this module, but found accelerate==0.18.0.'
- source: https://github.com/facebookresearch/tart/issues/9
  admits: transformers==4.31.0
  works: [transformers]
  date: '2023-07-26'
  text: 'AttributeError: ''EncT5ForSequenceClassification'' object has no attribute ''post_init'''
- source: https://github.com/m-bain/whisperX/issues/906
  resolved_by: only a warning
  text: |-
    Model was trained with pyannote.audio 0.0.1, yours is 3.1.1. Bad things might happen unless you revert pyannote.audio to 0.x.
    Model was trained with torch 1.10.0+cu102, yours is 2.0.0.
- source: https://github.com/qubvel-org/segmentation_models.pytorch/issues/636
  resolved_by: the package was not installed
  text: No module named 'timm'
- source: https://github.com/unslothai/unsloth/issues/1596
  resolved_by: the uploaded model was corrected
  text: 'ValueError: Blockwise quantization only supports 16/32-bit floats, but got torch.uint8'
- source: https://github.com/meta-llama/llama/issues/1002
  resolved_by: other weights were used
  text: 'ValueError: Could not load model xxxxxxx with any of the following classes: (<class ''transformers.models.auto.modeling_auto.AutoModelForCausalLM''>, <class ''transformers.models.llama.modeling_llama.LlamaForCausalLM''>).'
- source: https://github.com/huggingface/diffusers/issues/3643
  resolved_by: a smaller batch
  text: 'RuntimeError: upsample_nearest_nhwc only supports output tensors with less than INT_MAX elements'
- source: https://github.com/NVIDIA/sentiment-discovery/issues/68
  resolved_by: an option was missing
  text: |-
    torch==1.4.0
    torchvision==0.5.0
    Traceback (most recent call last):
      File "model.py", line 180, in load_state_dict
        self.encoder.load_state_dict(state_dict['encoder']['encoder'], strict=strict)
    KeyError: 'encoder'
- source: https://github.com/CSAILVision/semantic-segmentation-pytorch/pull/238
  resolved_by: a typing mistake in requirements.txt
  text: |-
    ERROR: Invalid requirement: 'pytorch=0.4.1' (from line 3 of requirements.txt)
    Hint: = is not a valid operator. Did you mean == ?
- source: https://github.com/bsmith89/StrainFacts/issues/1
  resolved_by: the package's name was wrong
  text: 'Exception: You tried to install "pytorch". The package named for PyTorch is "torch"'
- source: https://github.com/lufficc/SSD/pull/125
  resolved_by: torch had to be imported first
  text: 'undefined symbol: _ZN2at19UndefinedTensorImpl10_singletonE'
- source: https://github.com/wangcongcong123/ttt/issues/3
  resolved_by: the notebook was corrected
  text: 'TypeError: __init__() missing 1 required positional argument: ''logger'''
- source: https://github.com/instantX-research/Regional-Prompting-FLUX/issues/5
  resolved_by: the project's own file had to be copied in
  text: |2-
      File "/env/lib/python3.10/site-packages/torch/nn/modules/module.py", line 1541, in _call_impl
        return forward_call(*args, **kwargs)
    TypeError: FluxTransformer2DModel.forward() got an unexpected keyword argument 'encoder_hidden_states_base'
- source: https://github.com/zhuchen03/FreeLB/issues/3
  resolved_by: the project's own fork had to be installed
  text: '''AlbertForSequenceClassification'' object has no attribute ''encoder'''
- source: https://github.com/nitaytech/DoCoGen/issues/2
  resolved_by: a mistake in the project's code
  text: 'ModuleAttributeError: ''LightningControllableT5'' object has no attribute ''processor'''
- source: https://github.com/shengliu66/SOP/issues/6
  resolved_by: a mistake in the project's code
  text: |-
    Traceback (most recent call last):
      File "SOP/parse_config.py", line 94, in initialize
        return getattr(module, module_name)(*args, **module_args)
    TypeError: __init__() got an unexpected keyword argument 'lr_u'
- source: https://github.com/bollossom/GAC/issues/3
  resolved_by: a mistake in the project's code
  text: |-
    Traceback (most recent call last):
      File "/project/models/MS_ResNet.py", line 164, in _resnet
        model = ResNet(block, layers, **kwargs)
    TypeError: __init__() got an unexpected keyword argument 'T'
- source: https://github.com/huggingface/sentence-transformers/issues/258
  resolved_by: the script had the package's name
  text: 'ImportError: cannot import name ''SentenceTransformer'''
- source: https://github.com/huggingface/transformers/issues/18790
  resolved_by: a script had a module's name
  text: 'ImportError: cannot import name ''GPT2Tokenizer'' from partially initialized module ''transformers'' (most likely due to a circular import)'
- source: https://github.com/huggingface/sentence-transformers/issues/2817
  resolved_by: a local folder had the package's name
  text: cannot import name '__version__' from 'datasets'
- source: https://github.com/tenstorrent/tt-xla/issues/1681
  resolved_by: a mistake in the project's code
  text: 'TypeError: object of type ''NoneType'' has no len()'
- source: https://github.com/cornellius-gp/gpytorch/issues/583
  resolved_by: images and labels were unequal in number
  text: 'RuntimeError: expected a non-empty list of Tensors'
- source: https://github.com/xuyungang/scIGANs/issues/5
  resolved_by: the number of labels was fixed in the code
  text: 'RuntimeError: index out of range at /pytorch/aten/src/TH/generic/THTensorEvenMoreMath.cpp:191'
- source: https://github.com/isl-org/PhotorealismEnhancement/issues/51
  resolved_by: the user's own label maps
  text: 'RuntimeError: Input and output sizes should be greater than 0, but got input (H: 196, W: 0) output (H: 13, W: 13)'
- source: https://github.com/TomHeaven/pytorch-osx-build/issues/12
  resolved_by: CUDA's libraries were missing
  text: |2-
      File "/env/lib/python3.7/site-packages/torch/__init__.py", line 141, in _load_global_deps
    OSError: dlopen(/env/lib/python3.7/site-packages/torch/lib/libtorch_global_deps.dylib, 10): Library not loaded: @rpath/libcurand.10.0.dylib
- source: https://github.com/nv-tlabs/datasetGAN_release/issues/49
  resolved_by: a transpose in the project's code
  text: 'RuntimeError: mat1 and mat2 shapes cannot be multiplied (1x18 and 512x1024)'
- source: https://github.com/svip-lab/LBYLNet/issues/8
  resolved_by: a damaged download
  text: |2-
      File "/env/lib/python3.7/site-packages/torch/serialization.py", line 755, in _legacy_load
        magic_number = pickle_module.load(f, **pickle_load_args)
    _pickle.UnpicklingError: invalid load key, '<'.
- source: https://github.com/google-ai-edge/litert-torch/issues/110
  resolved_by: the script had the package's name
  text: 'AttributeError: partially initialized module ''ai_edge_torch'' has no attribute ''convert'' (most likely due to a circular import)'
- source: https://github.com/jianfch/stable-ts/issues/443
  resolved_by: a restart
  text: |-
    File c:\env\lib\site-packages\torch\_inductor\config.py:9, in is_fbcode()
          8 def is_fbcode() -> bool:
    ----> 9     return not hasattr(torch.version, "git_version")

    AttributeError: partially initialized module 'torch' has no attribute 'version' (most likely due to a circular import)
- source: https://github.com/ivan-chai/torch-linear-assignment/issues/20
  resolved_by: running from another folder
  text: |2-
      File "/code/torch_linear_assignment/assignment.py", line 3, in <module>
        import torch_linear_assignment._backend as backend
    ModuleNotFoundError: No module named 'torch_linear_assignment._backend'
- source: https://github.com/huggingface/transformers/issues/3859
  resolved_by: a padding token had to be set
  text: 'ValueError: Unable to set proper padding strategy as the tokenizer does not have a padding token.'
- source: https://github.com/lm-sys/FastChat/issues/1534
  resolved_by: a padding token had to be set
  text: 'ValueError: Asking to pad but the tokenizer does not have a padding token. Please select a token to use as `pad_token` `(tokenizer.pad_token = tokenizer.eos_token e.g.)` or add a new pad token via `tokenizer.add_special_tokens({''pad_token'': ''[PAD]''})`.'
