"""Read the versions in a user's requirements file, lock, tool output or prose.

Others use `reader.read_listing`, `version_evidence.Listing`, `version_extraction` and `input_files`.
"""
