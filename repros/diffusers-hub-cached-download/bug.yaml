title: diffusers cannot be imported with huggingface-hub 0.26, which has no `cached_download`
impact: import-error
cause: >-
  diffusers imports `cached_download` to fetch community pipelines, whether or not one is used, and does not cap
  huggingface-hub. huggingface-hub 0.26.0 removed the function. diffusers 0.29.0 does without it.
links:
  - https://github.com/easydiffusion/easydiffusion/issues/1851
  - https://github.com/real-stanford/diffusion_policy/issues/167
  - https://github.com/huggingface/huggingface_hub/releases/tag/v0.26.0
python: "3.11"
reported: {diffusers: 0.28.2, huggingface-hub: 0.26.0}
causes: [diffusers, huggingface-hub]
cells:
  - {diffusers: 0.18.0}
  - {diffusers: 0.29.0}
  - {huggingface-hub: 0.25.2}
waive: [imports]
cpu_only: true
triggers: [diffusers]
signature:
  exception: ImportError
  message: cannot import name 'cached_download' from 'huggingface_hub'
  frames: ["diffusers/utils/dynamic_modules_utils.py:<module>"]
control: [--control]
workaround:
  advice: Pin `huggingface-hub<0.26`.
