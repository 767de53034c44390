"""The `watch` command: run what new releases call for, and tell people what changed.

Others use `run.run_watch` with `options.Scope`, `report` and `notifiers` for what it found, and `journal`.
"""
