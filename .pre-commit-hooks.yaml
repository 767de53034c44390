- id: fixedin-audit
  name: fixedin audit
  description: Fail when a requirements or lock file pins versions with a known bug.
  entry: fixedin audit --skip-empty
  language: python
  files: |
    (?x)(^|/)(
      [^/]*requirements[^/]*\.(txt|in) | requirements/[^/]+\.(txt|in) | pyproject\.toml | Pipfile | environment\.ya?ml
      | (uv|poetry|pdm|Pipfile)\.lock | pylock(\.[^/.]+)?\.toml
    )$
  require_serial: true
