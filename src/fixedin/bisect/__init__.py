"""The `bisect` and `blame` commands: searches fed with real probes.

Others use `releases.bisect`, `blame.blame`, `report`, `saving`, and for their inputs `script`, `subjects`
and `snapshots`.
"""
