"""Sizes and durations, as people write them."""

import re
from decimal import Decimal

from fixedin.util.errors import InputError

_PREFIXES = "kMGTP"
_SIZE = re.compile(r"([0-9]{1,20}(?:\.[0-9]{1,20})?|\.[0-9]{1,20})\s*(?:([kmgtp])(i?))?b?", re.I | re.A)
_DURATION_PART = (
    r"(\d{1,9}(?:\.\d{1,9})?)\s*(d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)\s*"
)
_SECONDS = {"d": 86400, "h": 3600, "m": 60, "s": 1}


def parse_duration(text: str) -> float:
    """Seconds in "90m", "1h30m", "2 days", or a bare number of seconds."""
    spelt = text.strip().lower()
    spelt += "s" if re.fullmatch(r"[\d.]+", spelt) else ""
    if not re.fullmatch(f"(?:{_DURATION_PART})+", spelt):
        raise InputError(f"{text!r} is not a length of time.", "Write it like 90m, 1h30m or 2d.")
    return sum(float(number) * _SECONDS[unit[0]] for number, unit in re.findall(_DURATION_PART, spelt))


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
