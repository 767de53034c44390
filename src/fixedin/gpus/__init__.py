"""GPUs: `discovery` finds them through NVML, and `pool` leases them to cells.

`builds` is pure: from the table in builds.toml, it says which build of a torch release runs on which GPU.
"""
