title: "`AutoTokenizer.register` with a name, as in `import mlx_lm`, fails with `'str' object has no attribute '__module__'`"
impact: crash
cause: >-
  transformers 5.13.0 reads `__module__` of the key under which a class is registered, to tell its own configs from others.
  The key is meant to be a config class, but mlx-lm 0.31.3 and mlx-vlm pass a string as they are imported, and set no cap on
  transformers. 5.13.1 accepts a string again.
links:
  - https://github.com/ml-explore/mlx-lm/issues/1458
  - https://github.com/ml-explore/mlx-lm/pull/1465
  - https://github.com/Blaizzy/mlx-vlm/issues/1489
python: "3.11"
reported: {transformers: 5.13.0}
causes: [transformers]
cells:
  - {transformers: 5.12.1}
  - {transformers: 5.13.1}
cpu_only: true
triggers:
  - transformers.Auto*.register
signature:
  exception: AttributeError
  message: "'str' object has no attribute '__module__'"
  frames: ["transformers/models/auto/auto_factory.py:register"]
control: [--control]
workaround:
  args: [--workaround]
  advice: Register under a class. The tokenizer's own class will do.
