"""Read the versions in a user's requirements file, lock, Dockerfile, tool output or prose.

Others use `reader.read_listing`, `version_evidence`, `version_extraction` and `input_files`.
"""
