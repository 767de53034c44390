"""Which releases install and work together. Offline and pure, but for `table_builder`.

Others use `compatibility`, `knowledge.Knowledge`, `solver.Solver` and `recommend`.
"""
