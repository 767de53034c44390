"""Turn a workspace and a selection into cells, in running order.

Pure, as an import contract enforces: release lists come in through `ReleaseLists`, and the machine as
`Hardware`. Others use `selection` (what a run covers), `planner` (its cells), `estimates` (their disk and
download needs) and `compat` (which smoke cells to try). `runner.plans.make_planner` makes every planner.
"""
