"""Which releases install and work together. Offline and pure, but for `table_builder`.

Others use `knowledge.Knowledge`, `recommend` and `compatibility`. `advice` also drives `solver`, `candidates`
and `installs`.
"""
