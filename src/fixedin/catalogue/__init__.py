"""What the shipped data and the current workspace know: bugs, releases and API histories.

Others use `catalogue.open_catalogue`, the `Catalogue` that it gives, and `known_bug.KnownBug`.
"""
