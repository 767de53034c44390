# The output of mistakes that no release mends, made on an H200 with torch 2.11.0. The environment's folder is renamed.
bad-index: |+
  /pytorch/aten/src/ATen/native/cuda/Indexing.cu:1515: indexSelectSmallIndex: block: [0,0,0], thread: [0,0,0] Assertion `srcIndex < srcSelectDimSize` failed.
  /pytorch/aten/src/ATen/native/cuda/Indexing.cu:1515: indexSelectSmallIndex: block: [0,0,0], thread: [1,0,0] Assertion `srcIndex < srcSelectDimSize` failed.
  Traceback (most recent call last):
    File "/home/user/project/bad-index/train.py", line 2, in <module>
      print(torch.nn.Embedding(4, 2).cuda()(torch.tensor([9], device="cuda")))
    File "/env/lib/python3.12/site-packages/torch/_tensor.py", line 574, in __repr__
      return torch._tensor_str._str(self, tensor_contents=tensor_contents)
             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    File "/env/lib/python3.12/site-packages/torch/_tensor_str.py", line 726, in _str
      return _str_intern(self, tensor_contents=tensor_contents)
             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    File "/env/lib/python3.12/site-packages/torch/_tensor_str.py", line 643, in _str_intern
      tensor_str = _tensor_str(self, indent)
                   ^^^^^^^^^^^^^^^^^^^^^^^^^
    File "/env/lib/python3.12/site-packages/torch/_tensor_str.py", line 375, in _tensor_str
      formatter = _Formatter(get_summarized_data(self) if summarize else self)
                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    File "/env/lib/python3.12/site-packages/torch/_tensor_str.py", line 155, in __init__
      tensor_view, torch.isfinite(tensor_view) & tensor_view.ne(0)
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^
  torch.AcceleratorError: CUDA error: device-side assert triggered
  Search for `cudaErrorAssert' in https://docs.nvidia.com/cuda/cuda-runtime-api/group__CUDART__TYPES.html for more information.
  CUDA kernel errors might be asynchronously reported at some other API call, so the stacktrace below might be incorrect.
  For debugging consider passing CUDA_LAUNCH_BLOCKING=1
  Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.

bad-label: |+
  /pytorch/aten/src/ATen/native/cuda/Loss.cu:245: nll_loss_forward_reduce_cuda_kernel_2d: block: [0,0,0], thread: [0,0,0] Assertion `t >= 0 && t < n_classes` failed.
  Traceback (most recent call last):
    File "/home/user/project/bad-label/train.py", line 2, in <module>
      print(torch.nn.functional.cross_entropy(torch.ones(1, 2, device="cuda"), torch.tensor([5], device="cuda")))
    File "/env/lib/python3.12/site-packages/torch/_tensor.py", line 574, in __repr__
      return torch._tensor_str._str(self, tensor_contents=tensor_contents)
             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    File "/env/lib/python3.12/site-packages/torch/_tensor_str.py", line 726, in _str
      return _str_intern(self, tensor_contents=tensor_contents)
             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    File "/env/lib/python3.12/site-packages/torch/_tensor_str.py", line 643, in _str_intern
      tensor_str = _tensor_str(self, indent)
                   ^^^^^^^^^^^^^^^^^^^^^^^^^
    File "/env/lib/python3.12/site-packages/torch/_tensor_str.py", line 375, in _tensor_str
      formatter = _Formatter(get_summarized_data(self) if summarize else self)
                  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    File "/env/lib/python3.12/site-packages/torch/_tensor_str.py", line 155, in __init__
      tensor_view, torch.isfinite(tensor_view) & tensor_view.ne(0)
                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^
  torch.AcceleratorError: CUDA error: device-side assert triggered
  Search for `cudaErrorAssert' in https://docs.nvidia.com/cuda/cuda-runtime-api/group__CUDART__TYPES.html for more information.
  CUDA kernel errors might be asynchronously reported at some other API call, so the stacktrace below might be incorrect.
  For debugging consider passing CUDA_LAUNCH_BLOCKING=1
  Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.

bad-ordinal: |+
  Traceback (most recent call last):
    File "/home/user/project/bad-ordinal/train.py", line 2, in <module>
      torch.ones(1, device="cuda:3")
  torch.AcceleratorError: CUDA error: invalid device ordinal
  GPU device may be out of range, do you have enough GPUs?
  CUDA kernel errors might be asynchronously reported at some other API call, so the stacktrace below might be incorrect.
  For debugging consider passing CUDA_LAUNCH_BLOCKING=1
  Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.

extension-for-another-gpu: |+
  Traceback (most recent call last):
    File "/home/user/project/extension-for-another-gpu/train.py", line 7, in <module>
      ops.ones(torch.zeros(4, device="cuda"))
  torch.AcceleratorError: CUDA error: no kernel image is available for execution on the device
  Search for `cudaErrorNoKernelImageForDevice' in https://docs.nvidia.com/cuda/cuda-runtime-api/group__CUDART__TYPES.html for more information.
  CUDA kernel errors might be asynchronously reported at some other API call, so the stacktrace below might be incorrect.
  For debugging consider passing CUDA_LAUNCH_BLOCKING=1
  Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.

fork: |+
  Traceback (most recent call last):
    File "/home/user/project/fork/train.py", line 3, in <module>
      list(torch.utils.data.DataLoader([1, 2], num_workers=1, collate_fn=lambda b: torch.tensor(b).cuda()))
    File "/env/lib/python3.12/site-packages/torch/utils/data/dataloader.py", line 741, in __next__
      data = self._next_data()
             ^^^^^^^^^^^^^^^^^
    File "/env/lib/python3.12/site-packages/torch/utils/data/dataloader.py", line 1548, in _next_data
      return self._process_data(data, worker_id)
             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    File "/env/lib/python3.12/site-packages/torch/utils/data/dataloader.py", line 1586, in _process_data
      data.reraise()
    File "/env/lib/python3.12/site-packages/torch/_utils.py", line 785, in reraise
      raise exception
  RuntimeError: Caught RuntimeError in DataLoader worker process 0.
  Original Traceback (most recent call last):
    File "/env/lib/python3.12/site-packages/torch/utils/data/_utils/worker.py", line 358, in _worker_loop
      data = fetcher.fetch(index)  # type: ignore[possibly-undefined]
             ^^^^^^^^^^^^^^^^^^^^
    File "/env/lib/python3.12/site-packages/torch/utils/data/_utils/fetch.py", line 57, in fetch
      return self.collate_fn(data)
             ^^^^^^^^^^^^^^^^^^^^^
    File "/home/user/project/fork/train.py", line 3, in <lambda>
      list(torch.utils.data.DataLoader([1, 2], num_workers=1, collate_fn=lambda b: torch.tensor(b).cuda()))
                                                                                   ^^^^^^^^^^^^^^^^^^^^^^
    File "/env/lib/python3.12/site-packages/torch/cuda/__init__.py", line 466, in _lazy_init
      raise RuntimeError(
  RuntimeError: Cannot re-initialize CUDA in forked subprocess. To use CUDA with multiprocessing, you must use the 'spawn' start method

hidden-gpu: |
  Traceback (most recent call last):
    File "/home/user/project/hidden-gpu/train.py", line 2, in <module>
      torch.ones(1).cuda()
    File "/env/lib/python3.12/site-packages/torch/cuda/__init__.py", line 478, in _lazy_init
      torch._C._cuda_init()
  RuntimeError: No CUDA GPUs are available
integer-product: |
  Traceback (most recent call last):
    File "/home/user/project/integer-product/train.py", line 3, in <module>
      x @ x
      ~~^~~
  NotImplementedError: "addmm_cuda" not implemented for 'Long'
out-of-memory: |
  Traceback (most recent call last):
    File "/home/user/project/out-of-memory/train.py", line 2, in <module>
      torch.empty(10**12, device="cuda")
  torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 3725.29 GiB. GPU 0 has a total capacity of 139.80 GiB of which 139.29 GiB is free. Including non-PyTorch memory, this process has 518.00 MiB memory in use. Of the allocated memory 0 bytes is allocated by PyTorch, and 0 bytes is reserved by PyTorch but unallocated. If reserved but unallocated memory is large try setting PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True to avoid fragmentation.  See documentation for Memory Management  (https://docs.pytorch.org/docs/stable/notes/cuda.html#optimizing-memory-usage-with-pytorch-cuda-alloc-conf)
stub-driver: |
  Traceback (most recent call last):
    File "/home/user/project/stub-driver/train.py", line 2, in <module>
      torch.ones(1).cuda()
    File "/env/lib/python3.12/site-packages/torch/cuda/__init__.py", line 478, in _lazy_init
      torch._C._cuda_init()
  RuntimeError: Unexpected error from cudaGetDeviceCount(). Did you run some cuda functions before calling NumCudaDevices() that might have already set an error? Error 34: CUDA driver is a stub library
to-numpy: |
  Traceback (most recent call last):
    File "/home/user/project/to-numpy/train.py", line 2, in <module>
      torch.ones(2, device="cuda").numpy()
  TypeError: can't convert cuda:0 device type tensor to numpy. Use Tensor.cpu() to copy the tensor to host memory first.
two-devices: |
  Traceback (most recent call last):
    File "/home/user/project/two-devices/train.py", line 2, in <module>
      torch.nn.Linear(2, 2).cuda()(torch.ones(2))
    File "/env/lib/python3.12/site-packages/torch/nn/modules/module.py", line 1779, in _wrapped_call_impl
      return self._call_impl(*args, **kwargs)
             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    File "/env/lib/python3.12/site-packages/torch/nn/modules/module.py", line 1790, in _call_impl
      return forward_call(*args, **kwargs)
             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    File "/env/lib/python3.12/site-packages/torch/nn/modules/linear.py", line 134, in forward
      return F.linear(input, self.weight, self.bias)
             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  RuntimeError: Expected all tensors to be on the same device, but got mat1 is on cpu, different from other tensors on cuda:0 (when checking argument in method wrapper_CUDA_addmm)
