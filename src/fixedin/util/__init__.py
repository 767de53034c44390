"""Plumbing that knows nothing of bugs or versions. Every module here is for any other package to use.

`processes` is the one way to run a child process, `git` to call git, `file_lock` to lock a file, `text` to
decode bytes, and `units` to read a size or a duration.
"""
