"""Run experiments in locked environments, and record their verdicts.

A command calls `session.open_session`, and asks the session for what it needs:

- a `Scheduler`, which takes planned cells through a `CellRunner` each, into the ledger;
- a `Prober`, which judges one experiment on any lock for a search, and records nothing.

Both run their trials on an `Executor`: `local`, or `slurm`. In the end each trial reaches an `Evaluator`, on
this machine or on a compute node. `repeats` is the one loop that repeats a trial until it is believed.
`matrix`, `stacks`, `replay`, `preview`, `images` and `doctor` each lead one command. `sweeps`, `corners`,
`compat` and `spot_checks` choose further cells; `edges`, `swap` and `culprits` find the package at fault.
"""
