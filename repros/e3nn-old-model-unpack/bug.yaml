title: A model that an earlier e3nn saved whole cannot be loaded
impact: crash
cause: >-
  Layers such as `Linear` and `TensorProduct` pickle their generated code as TorchScript bytes. e3nn 0.5.5 stores a
  pair of a tag and the bytes instead, and on loading unpacks every entry as such a pair. So it cannot read earlier
  files, such as MACE's models, which are saved with e3nn 0.4.4.
note: >-
  The script writes the earlier form itself, by leaving out the tag. e3nn 0.5.4 was tagged, but is not among the
  published releases. MACE also pins e3nn for another reason: the Clebsch-Gordan coefficients changed their signs.
links:
  - https://github.com/e3nn/e3nn/pull/484
  - https://github.com/ACEsuit/mace/issues/1701
  - https://github.com/ACEsuit/mace/issues/555
  - https://github.com/ACEsuit/mace/issues/1249
python: "3.11"
reported: {torch: 2.4.1, e3nn: 0.6.0}
causes: [e3nn]
cells:
  - {e3nn: 0.5.3}
  - {e3nn: 0.5.5}
cpu_only: true
triggers: [pickle.Unpickler]
signature:
  exception: ValueError
  message: 'too many values to unpack \(expected 2'
  frames: ["e3nn/util/codegen/_mixin.py:__setstate__"]
control: [--control]
workaround:
  advice: Load the file with the e3nn that saved it.
