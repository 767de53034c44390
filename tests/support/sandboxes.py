"""The sandbox's mechanisms, for tests that try each of them."""

import pytest

from fixedin.sandbox.choice import Sandbox

MECHANISMS = ("bubblewrap", "landlock")


def no_download():
    raise FileNotFoundError("bwrap is not on PATH")


def require(sandbox):
    mechanism, why = sandbox.choose()
    if mechanism is None:
        pytest.skip(f"this machine has no such sandbox: {why}")
    return sandbox


def working(name="auto"):
    return require(Sandbox(name, no_download))
