"""Offline answers from the catalogue: which bug a log shows, which an environment has, and what to change.

The commands use `catalogue`, `diagnosis`, `audit`, `gate`, `constraints`, `drafts` and `project`, and the
`*_text` modules to print. What installs together is worked out below, in `solver`.
"""
