"""The ledger in results/, and what follows from its records.

`store.Ledger` is the way to read and add records; `entries` says which count, and `merging` and `renaming`
move them. From the entries and their `confirmation`, `claims` works out a bug's ranges. From those, `status`
answers "is it affected?" and `fixes` answers "which release fixes it?". Others may use these, `ranges`,
`neighbours`, `formats.read_bytes` for a file of results/, and `lock_store`. The rest is internal.
"""
