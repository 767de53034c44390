"""Compiled extensions: which torch, numpy or CUDA each was built for, and where that is not what is there.

`pairs` holds what is known of releases, `symbols` reads installed libraries, and `mismatches` checks an
environment with both. Nothing is imported from the environment.
"""
