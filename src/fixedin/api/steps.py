"""An outline's steps: the things that a module's top level does to its namespace, in order.

Outlines are cached. Raise `REVISION` with any change to these steps or to the code that writes them.
"""

import enum

from msgspec import Struct

REVISION = 2


class When(enum.IntEnum):
    ALWAYS = 0
    SOMETIMES = 1  # under if, try, with or a loop
    TYPE_CHECKING = 2


class _Step(Struct, array_like=True, frozen=True, tag=True, gc=False):
    when: When


class Import(_Step, frozen=True):
    module: str  # with its leading dots
    name: str  # "" for `import module`, "*" for a star import
    alias: str


class Define(_Step, frozen=True):
    """Names in `value` are still as the module spells them."""

    name: str
    value: str
    members: dict[str, str] = {}
    decorators: dict[str, list[str]] = {}
    pops: tuple[str, ...] = ()  # keywords that its body takes out of **kwargs
    delegates: tuple[str, ...] = ()  # functions to which its body hands kwargs
    suffixes: tuple[str, ...] = ()  # of the names for which its __getattr__ has a rule


class Delete(_Step, frozen=True):
    name: str


class Strings(_Step, frozen=True):
    """Strings put into a list, set or dict, such as `__all__` or the table of a lazy module."""

    name: str
    action: str  # set, add or remove
    items: dict[str, list[str]]  # each element or key, and the strings under it
    others: tuple[str, ...] = ()  # collections that are copied into it
    complete: bool = True


class Getattr(_Step, frozen=True):
    """A module's `__getattr__` that raises for all names but these."""

    served: tuple[str, ...]
    served_from: tuple[str, ...]  # names of collections
    refused_from: tuple[str, ...]


class Lazy(_Step, frozen=True):
    """The module hands its attributes over to a helper, such as `_LazyModule`."""

    tables: tuple[str, ...]  # the names that the helper is given
    helper: str
    replaces_module: bool


class Scan(_Step, frozen=True):
    """A lazy module takes the `__all__` of every file under this subpackage; "" for itself."""

    subpackage: str


class Dynamic(_Step, frozen=True):
    """Names are bound in a way that cannot be followed, or else copied from `source`."""

    source: str = ""


class Hook(_Step, frozen=True):
    """The module writes to `sys.modules` or `sys.meta_path`."""

    modules: tuple[str, ...]  # those that it spells out
    computed: bool


class Template(_Step, frozen=True):
    """An f-string that builds on `__name__`, as a regular expression for what follows it."""

    pattern: str


class Mentions(_Step, frozen=True):
    names: tuple[str, ...]  # `np.float`, `Accelerator(dispatch_batches)`
    imports: dict[str, str]  # those inside functions


Step = Import | Define | Delete | Strings | Getattr | Lazy | Scan | Dynamic | Hook | Template | Mentions
