"""The `bisect` and `blame` commands: the searches of `fixedin.search`, fed with real probes.

Others use `releases.bisect` and `blame.blame`; `script`, `subjects`, `snapshots` and `results.BisectOptions`
for their input; and `report` and `saving` for what they found. Naming culprits and the swap test are in
`fixedin.runner`, since `run` and `watch` need them too.
"""
