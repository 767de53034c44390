"""From requirements to a lock, and from a lock to files on disk. Nothing here runs an attempt.

Others may use:

    factories                   opens what the settings name
    sources, releases           a package's releases, from its own index
    request, locker             asks for a lock, and resolves none twice
    builder                     the stored interpreters, packages and toolchains, and environments of them
    cache, metadata_cache       large entries within a disk budget, and small facts
    scratch                     a run's temporary folders
    rules, pythons, targets,    pure: the rules of matrix.yaml, the choice of a Python, wheels that suit a
    layers, lock_diff           system, a lock's layers, and two locks compared

The backends also use `layout`, `toolchains` and `engine`. The rest is reached through the builder.
"""
