"""What one file binds and mentions, before its names are followed into other files."""

from dataclasses import dataclass, field

from msgspec import Struct

from fixedin.usage.expressions import Chain
from fixedin.usage.uses import Arguments, UseKind


class Imported(Struct, frozen=True):
    module: str  # with its leading dots
    name: str = ""  # what `from` takes
    guarded: bool = False
    top_only: bool = False  # `import a.b` binds `a`


class Assigned(Struct, frozen=True):
    scope: "LexicalScope"
    chain: Chain
    declared: bool = False  # only an annotation says so


class Instance(Struct, frozen=True):
    """An instance of one of the project's classes."""

    of: "LexicalScope"


@dataclass(eq=False, slots=True)
class LexicalScope:
    """A module, a class or a function. As a binding, it is the class or function itself."""

    file: str
    parent: "LexicalScope | None" = None
    is_class: bool = False
    names: dict[str, list["Binding"]] = field(default_factory=dict)  # a class's include those set on `self`
    stars: list[Imported] = field(default_factory=list)
    bases: list[Chain] = field(default_factory=list)
    decorated: bool = False
    globals: set[str] = field(default_factory=set)

    def bind(self, name: str, binding: "Binding") -> None:
        scope = self
        while name in self.globals and scope.parent:
            scope = scope.parent
        scope.names.setdefault(name, []).append(binding)


Binding = Imported | Assigned | Instance | LexicalScope | None  # None: something that cannot be followed


class Mention(Struct, frozen=True, gc=False):
    scope: LexicalScope
    target: Chain | Imported
    kind: UseKind
    line: int
    guarded: bool
    deferred: bool
    arguments: Arguments = {}
    unpacks: bool = False


@dataclass
class Outline:
    scope: LexicalScope
    mentions: list[Mention] = field(default_factory=list)
    probed: set[str] = field(default_factory=set)  # attributes that the file asks for with `hasattr`
    attributes: set[str] = field(default_factory=set)  # those that it sets, and the methods that it defines
    patched: set[str] = field(default_factory=set)  # those that it sets on anything but `self`
