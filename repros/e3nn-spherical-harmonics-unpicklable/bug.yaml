title: A model that holds `o3.SphericalHarmonics` cannot be saved whole
impact: crash
cause: >-
  So that TorchScript can be turned off, e3nn 0.5.5 scripts the polynomials when the module is built, and keeps the
  result as an attribute. A `ScriptFunction` cannot be pickled, so `torch.save` of the model fails.
  Earlier releases call a function that belongs to no instance.
note: >-
  e3nn 0.6.0 turns TorchScript off by default from torch 2.10, and keeps the bug beside an earlier torch.
  e3nn 0.5.4 was tagged, but is not among the published releases.
links:
  - https://github.com/e3nn/e3nn/pull/485
  - https://github.com/e3nn/e3nn/pull/528
  - https://github.com/openkim/kliff/pull/237
python: "3.11"
reported: {torch: 2.4.1, e3nn: 0.5.5}
causes: [e3nn]
cells:
  - {e3nn: 0.5.3}
  - {e3nn: 0.6.0}
  - {torch: 2.9.1, e3nn: 0.6.0}
  - {torch: 2.10.0, e3nn: 0.6.0}
  - {torch: 2.13.0, e3nn: 0.5.9}
  - {torch: 2.13.0, e3nn: 0.6.0}
cpu_only: true
triggers:
  - e3nn.o3.SphericalHarmonics and pickle.Pickler
signature:
  match: 'ScriptFunction cannot be pickled|cannot pickle ''torch\.jit\.ScriptFunction'' object'
control: [--control]
workaround:
  args: [--workaround]
  advice: Call `e3nn.set_optimization_defaults(jit_script_fx=False)` before building the model, or save its state dict.
