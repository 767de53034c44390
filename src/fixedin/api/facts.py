"""The vocabulary in which a release's API is written down.

A release is a dict from module to `Facts`. In those, a name (`Trainer`, `Trainer.train`) has a value whose
first character is its kind. The keys that are not names are the constants at the end.
"""

from msgspec import Struct

Facts = dict[str, str]
Release = dict[str, Facts]

# Kinds of value.
ALIAS = "="  # then the full name of the target
CLASS = "c"  # then its instances' openness, and its bases: full names, or OPEN or LISTED if unknown
FUNCTION = "d"  # then its signature
FIELDS = "f"  # the __init__ of a dataclass: a signature, to which the bases add theirs
VARIABLE = "v"  # anything whose inside is not known
ON_INSTANCE = "i"  # an attribute that instances have and their class has not
MAYBE = "?"  # may or may not be there
REFUSED = "x"  # the module's __getattr__ names it, and raises

# Openness: what it means when a module or class does not list a name.
CLOSED = "."  # it is absent
LISTED = ":"  # cannot tell, though a stub or the class's body is meant to list everything
OPEN = "*"  # cannot tell

# Keys in a module's facts.
MODULE = ""  # its openness
UNLOADED = "@unloaded"  # importing the parent does not import this module, so it is no attribute there
ANY_SUBMODULE = "@submodules"  # it may have submodules that have no file
PATTERN = "~"  # then a regular expression: names that it matches may be there

# Entries of a release that are not modules. Their keys are full names in other packages.
USES = "@uses"  # every name, and `name(keyword)`, that the code mentions
IMPORTS = "@imports"  # what some module imports with no guard
NEEDS = "@needs"  # what `import package` itself imports with no guard; the value is the module that does
HOOKS = "@hooks"  # keys are regular expressions for the modules that import hooks may provide


class Parameters(Struct, frozen=True):
    """Parsed from the form `self,a,b=,*,c=,**`, where `=` marks a default."""

    keywords: frozenset[str]
    required: frozenset[str]
    positional: tuple[str, ...]  # none with *args, which takes any number
    takes_any_keyword: bool

    @classmethod
    def parse(cls, text: str) -> "Parameters":
        parts = [part for part in text.split(",") if part]
        names = [part for part in parts if part[0] not in "*/"]
        by_name = parts[parts.index("/") :] if "/" in parts else parts
        positional = parts[: parts.index("*")] if "*" in parts else parts
        return cls(
            frozenset(part.rstrip("=") for part in by_name if part in names),
            frozenset(name for name in names if not name.endswith("=")),
            tuple(part.rstrip("=") for part in positional if part in names and "*args" not in parts),
            "**" in parts,
        )


def most_open(*levels: str) -> str:
    return max(levels, key=(CLOSED, LISTED, OPEN).index)
