"""Which releases install and work together. Offline and pure, but for `table_builder` and `index_table`.

Others make a `request.Request`, give it to `solver.solve`, and get a `solution.Solution` or a `Refusal`.
`objections` checks a set without solving, and `compatibility` says what ran with each torch.
"""
