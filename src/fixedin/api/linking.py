"""Linking the outlines of a release's files into that release's facts."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from fixedin.api import facts
from fixedin.api.archives import Listing
from fixedin.api.definitions import with_keywords
from fixedin.api.facts import ALIAS, CLASS, CLOSED, FUNCTION, LISTED, MAYBE, MODULE, OPEN, Facts, Release
from fixedin.api.namespaces import Load, Namespace, Player
from fixedin.api.steps import Define, Dynamic, Import, Step

_Files = tuple[str | None, str | None, bool]  # the keys of the source and the stub; whether it is a package


class Linker:
    """Give it releases in order: a module that is unchanged, and looks into no other, is not played again."""

    def __init__(self, outline_of: Callable[[str], list[Step]]) -> None:
        self._outline_of = outline_of
        self._files: dict[str, _Files] = {}
        self._compiled: set[str] = set()
        self._spaces: dict[str, Namespace] = {}
        self._dependent: set[str] = set()
        self._playing: list[str] = []
        self._flat: dict[str, tuple[Namespace, Facts, set[str]]] = {}
        self._under: dict[str, list[str]] = {}
        self._keywords: dict[str, list[str]] = {}

    def link(self, listing: Listing) -> Release:
        files, self._compiled = _modules(listing)
        self._spaces = {
            module: space
            for module, space in self._spaces.items()
            if module not in self._dependent and files.get(module) == self._files[module]
        }
        self._files, self._dependent, self._keywords = files, set(), {}
        self._under = defaultdict(list)
        for module in (module for module, (_, _, is_package) in files.items() if not is_package):
            for parent in _ancestors(module)[:-1]:
                self._under[parent].append(module)
        for module in sorted(files):
            self.namespace(module)
        roots = {module for module in files if "." not in module}
        unloaded = self._unloaded()
        release = {module: self._facts(module, module in unloaded) for module in files}
        return release | self._outside(roots)

    def namespace(self, module: str) -> Namespace | None:
        self._dependent.update(self._playing[-1:])
        if module not in self._spaces and module in self._files:
            self._playing.append(module)
            self._play(module)
            self._playing.pop()
        return self._spaces.get(module)

    def files_under(self, package: str) -> Iterable[str]:
        self._dependent.update(self._playing[-1:])
        return self._under.get(package, ())

    def definition(self, name: str) -> tuple[Namespace, Define] | None:
        for _ in range(10):  # re-exports
            module, _, last = name.rpartition(".")
            space = self.namespace(module)
            if space is None:
                return None
            if last in space.definitions and not space.names.get(last, "").startswith(ALIAS):
                return space, space.definitions[last]
            name = space.names.get(last, "")[1:]
        return None

    def _play(self, module: str) -> None:
        source, stub, is_package = self._files[module]
        space = self._spaces[module] = Namespace()
        if source:
            Player(module, space, self, is_package=is_package).play(self._outline_of(source), is_stub=False)
        elif source == "" or stub or module in self._compiled:
            space.openness = OPEN
            space.names[facts.ANY_SUBMODULE] = ""
        if stub and space.openness != CLOSED:
            typed = Namespace()
            Player(module, typed, self, is_package=is_package).play(self._outline_of(stub), is_stub=True)
            _add_stub(space, typed, self._outline_of(stub))

    def _facts(self, module: str, unloaded: bool) -> Facts:
        space = self._spaces[module]
        if module not in self._flat or self._flat[module][0] is not space:
            decorators = {name for names in space.decorators.values() for name in names}
            self._flat[module] = space, _flatten(module, space), decorators
        _, flat, decorators = self._flat[module]
        changes = {facts.UNLOADED: ""} if unloaded else {}
        if any(map(self._keywords_taken_by, decorators)):
            for name, wrappers in space.decorators.items():
                if flat.get(name, "").startswith(FUNCTION):
                    keywords = [keyword for each in wrappers for keyword in self._keywords_taken_by(each)]
                    changes[name] = FUNCTION + with_keywords(flat[name][1:], keywords)
        return flat | changes if changes else flat

    def _keywords_taken_by(self, decorator: str) -> list[str]:
        """The keywords that a decorator removes before the call, as huggingface_hub did `use_auth_token`."""
        if decorator not in self._keywords:
            self._keywords[decorator] = []
            if found := self.definition(decorator):
                space, own = found
                helpers = [space.definitions[name] for name in own.delegates if name in space.definitions]
                self._keywords[decorator] = [word for each in (own, *helpers) for word in each.pops]
        return self._keywords[decorator]

    def _imported(self, start: Iterable[str], known: set[str], *, always: bool) -> set[str]:
        """The modules, beyond those known, that importing these imports too."""
        found: set[str] = set()
        pending = [Load(module, "", True) for module in start]
        for load in pending:
            space = self._spaces.get(load.module)
            if space is None or (always and not load.always):
                continue
            if load.name and (child := f"{load.module}.{load.name}") in self._spaces:
                pending.append(Load(child, "", True))
            elif space.lazy and (target := space.names.get(load.name, "")).startswith(
                f"{ALIAS}{load.module}."
            ):
                pending.append(Load(*target[1:].rpartition(".")[::2], True))
            if load.module not in found and load.module not in known:
                found.add(load.module)
                pending += [Load(load.module.rpartition(".")[0], "", True), *space.loads]
        return found

    def _unloaded(self) -> set[str]:
        """The modules that are not yet attributes of their parent, when the parent has just been imported."""
        loaded: dict[str, set[str]] = {}
        unloaded = set()
        for module in sorted(self._files, key=len):
            parent = module.rpartition(".")[0]
            if not parent or self._spaces[parent].lazy or self._spaces[parent].openness == OPEN:
                continue
            root = module.partition(".")[0]
            if root not in loaded:
                loaded[root] = self._imported([root], set(), always=False)
            if module not in loaded[root] and parent not in loaded:
                loaded[parent] = self._imported([parent], loaded[root], always=False)
            if module not in loaded[root] and module not in loaded[parent]:
                unloaded.add(module)
        return unloaded

    def _outside(self, roots: set[str]) -> Release:
        """What the release asks of other packages, and the modules that its hooks may provide."""
        inside = {*roots, *sys.stdlib_module_names, OPEN, ""}

        def foreign(names: Iterable[str]) -> Iterator[str]:
            return (name for name in names if "." in name and name.partition(".")[0] not in inside)

        def unguarded(space: Namespace) -> Iterator[str]:
            yield from (f"{load.module}.{load.name}".rstrip(".*") for load in space.loads if load.always)
            for name, definition in space.definitions.items():
                if not definition.when and name in space.members:
                    yield from space.names.get(name, "")[2:].split(",")

        uses: set[str] = set()
        imports: set[str] = set()
        for space in self._spaces.values():
            if space.outside is None:
                loads = (f"{load.module}.{load.name}".rstrip(".*") for load in space.loads)
                space.outside = {*foreign(unguarded(space))}, {*foreign(space.mentions), *foreign(loads)}
            imports |= space.outside[0]
            uses |= space.outside[1]
        eager = self._imported([main_root(self._files)], set(), always=True) if roots else set()
        needs = {
            name: module for module in sorted(eager) for name in foreign(unguarded(self._spaces[module]))
        }
        return {
            facts.USES: dict.fromkeys(uses - imports, ""),
            facts.IMPORTS: dict.fromkeys(imports, ""),
            facts.NEEDS: needs,
            facts.HOOKS: {pattern: "" for space in self._spaces.values() for pattern in space.hooks},
        }


def main_root(modules: Iterable[str]) -> str:
    """The top-level package with the most modules."""
    roots = [module.partition(".")[0] for module in modules]
    return max(sorted(set(roots)), key=roots.count)


def _ancestors(module: str) -> list[str]:
    parts = module.split(".")
    return [".".join(parts[: at + 1]) for at in range(len(parts))]


def _modules(listing: Listing) -> tuple[dict[str, _Files], set[str]]:
    """Each module's files, and which modules are compiled. A folder with no __init__.py is a package too."""
    sources: dict[str, str] = {}
    stubs: dict[str, str] = {}
    compiled: set[str] = set()
    packages: set[str] = set()
    for path, key in sorted(listing.items(), key=lambda item: "__init__." in item[0]):
        folder, _, file = path.rpartition("/")
        stem, package = file.partition(".")[0], folder.replace("/", ".")
        module = package if stem == "__init__" else f"{package}.{stem}".lstrip(".")
        if package and package not in packages:
            packages.update(_ancestors(package))
        if file.endswith((".py", ".pyi")):
            (sources if file.endswith(".py") else stubs)[module] = key
        else:
            compiled.add(module)
    modules = sorted({*sources, *stubs, *compiled, *packages})
    return {m: (sources.get(m), stubs.get(m), m in packages) for m in modules}, compiled


def _add_stub(space: Namespace, stub: Namespace, outline: list[Step]) -> None:
    """Let a stub name what the source makes at run time. Its plain imports and `_T`s are only for typing."""
    exported = {*stub.definitions, *(stub.tables["__all__"].items if "__all__" in stub.tables else ())}
    exported |= {step.name for step in outline if isinstance(step, Import) and step.name == step.alias}
    has_source = facts.ANY_SUBMODULE not in space.names
    for name in exported & stub.names.keys():
        if space.names.get(name, MAYBE) == MAYBE and not (has_source and name.startswith("_")):
            space.names[name] = stub.names[name]
            if stub.names[name].startswith(CLASS):
                space.members[name] = stub.members[name]
    space.openness = OPEN if any(isinstance(step, Dynamic) for step in outline) else LISTED


def _flatten(module: str, space: Namespace) -> Facts:
    # A package's own submodules are found by their files.
    flat = {name: value for name, value in space.names.items() if value != f"{ALIAS}{module}.{name}"}
    for owner, members in space.members.items():
        if owner in flat:
            flat.update((f"{owner}.{name}", value) for name, value in members.items())
    return flat | {MODULE: space.openness}
