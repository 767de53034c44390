"""What a structured dependency file asks for, whatever its format."""

from msgspec import Struct


class Contents(Struct):
    """Each requirement is a line of a requirements file."""

    python: object = None  # its requires-python
    required: list[str] = []
    optional: list[str] = []  # of extras and dependency groups
    constraints: list[str] = []
    overrides: list[str] = []  # they replace whatever else asks for their packages
    includes: list[str] = []  # requirements files that it refers to
    checkouts: list[str] = []  # names
    conda: list[tuple[str, str, str]] = []  # name, version and build
    lines: list[str] = []  # of a conda environment, to be read like its YAML
    unread: list[str] = []  # why a part of it could not be read
    is_dynamic: bool = False  # it leaves its dependencies to the build backend
    is_project: bool = False  # as opposed to a lock or a listing, which names everything
