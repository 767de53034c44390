"""Sizes and durations, as people write them."""

import re
from decimal import Decimal

from fixedin.util.errors import InputError

_PREFIXES = "kMGTP"
_SIZE = re.compile(r"([0-9]{1,20}(?:\.[0-9]{1,20})?|\.[0-9]{1,20})\s*(?:([kmgtp])(i?))?b?", re.I | re.A)


def parse_size(text: str) -> int:
    """Bytes in "8GB", "1.5 GiB", "512m" or "1000". GB is 10**9 and GiB is 2**30."""
    found = _SIZE.fullmatch(" ".join(text.split()))
    if not found:
        raise InputError(f"{text!r} is not a size.", "Write a number and a unit: 500MB, 1.5GB or 8GiB.")
    number, prefix, binary = found.groups()
    power = _PREFIXES.lower().index(prefix.lower()) + 1 if prefix else 0
    return int(Decimal(number) * (1024 if binary else 1000) ** power)


def format_size(size: int) -> str:
    """Such as "999 B", "2.4 GB" or "180 MB"."""
    value, unit = float(size), "B"
    for prefix in _PREFIXES:
        if abs(round(value)) < 1000:
            break
        value, unit = value / 1000, f"{prefix}B"
    number = f"{value:.1f}".removesuffix(".0") if abs(value) < 100 else f"{value:.0f}"
    return f"{number} {unit}"
