"""Short, stable names for values."""

import hashlib

import msgspec


def digest(value: object, length: int = 16) -> str:
    """Hash a JSON-like value, whatever the order of its keys."""
    return hashlib.sha256(msgspec.json.encode(value, order="sorted")).hexdigest()[:length]
