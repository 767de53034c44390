"""The executor for a Slurm cluster. The login node locks, builds and records; compute nodes only judge.

Others use only `executor.check_options` and `executor.open_executor`. `executor` turns each
trial into a request, `batching` gathers the requests of many cells, `cluster` prepares their environments
and submits them, and `task` answers them on a compute node.
"""
