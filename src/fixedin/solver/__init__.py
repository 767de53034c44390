"""Which releases install and work together. Offline and pure, but for `table_builder`.

Others use `release_table`, `compatibility`, `knowledge.Knowledge`, `solver.Solver` and `recommend`.
"""
