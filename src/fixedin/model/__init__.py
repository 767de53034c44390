"""The frozen values that every other package shares. Every module here is for them to use.

Field names in `cells`, `lockfile`, `records` and `failure` feed ids and fingerprints, so they are stored
formats.
"""
