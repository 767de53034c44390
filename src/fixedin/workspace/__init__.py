"""A workspace's files (matrix.yaml, bugs and checks), read into `model.workspace` and written anew.

Others may use `load` (find and read a workspace), `experiments` (fingerprints), `scaffold`, `bug_writer` and
`renaming` (write one), and `schemas`. Input that arrives another way is checked with the same readers:
`values`, `validation`, `folders`, `formats`, `bug_files.pattern` and `check_files.locate_block`.
"""
