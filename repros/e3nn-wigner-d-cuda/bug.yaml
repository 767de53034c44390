title: Wigner D matrices cannot be computed from angles on a GPU
impact: crash
cause: >-
  e3nn 0.5.0 computes `wigner_D` as a product of matrix exponentials. It builds the generators of the rotation
  on the default device, and multiplies them by the angles without moving them. Earlier releases moved their
  constants to the angles' device. `D_from_angles` and `D_from_matrix` go through the same function.
note: >-
  The reports ran on older torch. From torch 2.6, e3nn 0.4.4 cannot load its constants unless `slice` is
  allowed (e3nn-weights-only), so the script allows it.
links:
  - https://github.com/e3nn/e3nn/issues/423
  - https://github.com/facebookresearch/fairchem/issues/405
  - https://github.com/dcharatan/pixelsplat/issues/21
reported: {torch: 2.11.0, e3nn: 0.5.1}
causes: [e3nn]
cells:
  - {e3nn: 0.4.4}
  - {e3nn: 0.5.0}
  - {e3nn: 0.6.0}
gpus: 1
triggers:
  - e3nn.o3.*wigner_D
  - e3nn.o3.Irreps.{D_from_angles,D_from_matrix,D_from_quaternion,D_from_axis_angle}
  - e3nn.util.test
  - e3nn.SO3Activation
signature:
  exception: RuntimeError
  message: Expected all tensors to be on the same device
  frames: ["e3nn/o3/_wigner.py:wigner_D"]
control: [--control]
workaround:
  args: [--workaround]
  advice: Compute the matrix from angles on the CPU, and move the result to the GPU.
