title: The models of diffusers 0.37 cannot be imported with torch 2.4, which cannot read their type annotations
impact: import-error
cause: >-
  diffusers registers its FlashAttention wrappers as custom operators as it loads. From 0.37.0, the annotations of that module are
  strings, and torch 2.4 cannot infer an operator's schema from those. torch 2.5.0 evaluates them.
note: Before torch 2.4, diffusers registers nothing. diffusers 0.43.0 refuses any torch before 2.6.
links:
  - https://github.com/vladmandic/sdnext/issues/4878
  - https://github.com/huggingface/diffusers/pull/12524
python: "3.11"
reported: {torch: 2.4.1, diffusers: 0.37.0}
causes: [diffusers, torch]
cells:
  - {diffusers: 0.36.0}
  - {diffusers: 0.40.0}
  - {torch: 2.5.0}
  - {torch: 2.4.0}
  - {torch: 2.3.1}
cpu_only: true
triggers:
  - diffusers.ModelMixin
  - diffusers.{loaders,training_utils,pipelines,hooks}
signature:
  exception: ValueError
  message: 'infer_schema\(func\): Parameter \w+ has unsupported type torch.Tensor'
  frames: ["diffusers/models/attention_dispatch.py:<module>"]
control: [--control]
workaround:
  advice: To keep torch 2.4, pin `diffusers<0.37`.
