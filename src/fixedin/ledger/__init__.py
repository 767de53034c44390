"""The ledger in results/, and what follows from its records.

`store.Ledger` is the way to read and add records; `entries` says which count, and `merging` and `renaming`
move them. From the entries, `ranges` and `confirmation` give edges, and `claims` gives the data from which
`status` answers "is it affected?". Others may use these, `formats.read_bytes` for a file of results/,
and `lock_store` to compact it. The rest is internal.
"""
