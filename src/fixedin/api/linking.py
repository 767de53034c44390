"""Linking the outlines of a release's files into that release's facts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec import Struct

from fixedin.api import facts
from fixedin.api.archives import Listing
from fixedin.api.facts import (
    ALIAS,
    CLASS,
    CLOSED,
    FUNCTION,
    LISTED,
    MAYBE,
    MODULE,
    OPEN,
    Facts,
    Release,
    most_open,
)
from fixedin.api.import_graph import ImportGraph
from fixedin.api.keywords import ANY_KEYWORD, with_keywords
from fixedin.api.namespaces import Definition, Namespace, NamespaceBuilder
from fixedin.api.steps import Dynamic, Import, Step

_MOST_REEXPORTS = 10


class _Files(NamedTuple):
    """A module's files, by the keys of their content."""

    source: str | None
    stub: str | None
    is_package: bool
    is_compiled: bool
    is_shared: bool  # a namespace package, such as `google`, to which other distributions add


class _Summary(Struct):
    """What a module adds to its release. It stays the same while the namespace does."""

    space: Namespace
    names: Facts
    messages: Facts
    decorators: set[str]
    imports: set[str]  # names of other packages: those that it cannot do without, and all that it mentions
    uses: set[str]


class Linker:
    """Give it releases in order: a module that is unchanged, and looks into no other, is not built again."""

    def __init__(self, outline_of: Callable[[str], list[Step]], main_names: tuple[str, ...]) -> None:
        self._outline_of = outline_of
        self._main_names = main_names
        self._files: dict[str, _Files] = {}
        self._spaces: dict[str, Namespace] = {}
        self._dependent: set[str] = set()
        self._building: list[str] = []
        self._summaries: dict[str, _Summary] = {}
        self._under: dict[str, list[str]] = {}
        self._keywords: dict[str, list[str]] = {}

    def link(self, listing: Listing) -> Release:
        self._start(_modules(listing))
        for module in self._files:
            self.namespace(module)
        graph = ImportGraph(self._spaces, self)
        unloaded = graph.unloaded()
        release: Release = {}
        imports: set[str] = set()
        uses: set[str] = set()
        hooks: set[str] = set()
        extended: set[str] = set()
        for module in self._files:
            summary = self._summary(module, graph)
            release[module] = self._facts(summary, module in unloaded)
            release[facts.MESSAGES + module] = summary.messages
            imports |= summary.imports
            uses |= summary.uses
            hooks.update(summary.space.hooks)
            extended |= summary.space.extends
        for module in extended & self._files.keys():
            release[module] = release[module] | {MODULE: most_open(release[module][MODULE], LISTED)}
        needs = graph.needs(_main_root(self._files), self._main_names) if self._files else []
        release[facts.USES] = dict.fromkeys(uses - imports, "")
        release[facts.IMPORTS] = dict.fromkeys(imports, "")
        release[facts.NEEDS] = {need.name: need.value for need in needs}
        release[facts.HOOKS] = dict.fromkeys(hooks, "")
        release[facts.UNPARSED] = {module: "" for module, space in self._spaces.items() if not space.parsed}
        return release

    def namespace(self, module: str) -> Namespace | None:
        self._dependent.update(self._building[-1:])
        if module not in self._spaces and module in self._files:
            self._building.append(module)
            self._build(module)
            self._building.pop()
        return self._spaces.get(module)

    def files_under(self, package: str) -> Iterable[str]:
        self._dependent.update(self._building[-1:])
        return self._under.get(package, ())

    def definition(self, name: str) -> Definition | None:
        for _ in range(_MOST_REEXPORTS):
            module, _, last = name.rpartition(".")
            space = self.namespace(module)
            if space is None:
                return None
            value = space.names.get(last, "")
            if not value.startswith(ALIAS):
                if last in space.definitions:
                    return Definition(module, space, space.definitions[last])
                value = space.typed.get(last, "")
            name = value[1:]
        return None

    def _start(self, files: dict[str, _Files]) -> None:
        """Forget what the last release's namespaces cannot say of this one."""
        if _roots(files) != _roots(self._files):
            self._summaries.clear()
        for module in list(self._spaces):
            if module in self._dependent or files.get(module) != self._files[module]:
                del self._spaces[module]
        self._files, self._dependent, self._keywords = files, set(), {}
        self._under = defaultdict(list)
        for module, own in files.items():
            if not own.is_package:
                for parent in _ancestors(module)[:-1]:
                    self._under[parent].append(module)

    def _build(self, module: str) -> None:
        files = self._files[module]
        space = self._spaces[module] = Namespace()
        if files.source:
            builder = NamespaceBuilder(module, space, self, is_package=files.is_package)
            builder.build(self._outline_of(files.source), is_stub=False)
        elif files.source == "" or files.stub or files.is_compiled or files.is_shared:
            space.openness = OPEN
            space.names[facts.ANY_SUBMODULE] = ""
        if files.stub and space.openness != CLOSED:
            typed, outline = Namespace(), self._outline_of(files.stub)
            NamespaceBuilder(module, typed, self, is_package=files.is_package).build(outline, is_stub=True)
            _add_stub(space, typed, outline)

    def _summary(self, module: str, graph: ImportGraph) -> _Summary:
        space = self._spaces[module]
        if module not in self._summaries or self._summaries[module].space is not space:
            self._summaries[module] = _summarise(module, space, graph)
        return self._summaries[module]

    def _facts(self, summary: _Summary, unloaded: bool) -> Facts:
        """The module's facts, with those that depend on the rest of the release."""
        changes = {facts.UNLOADED: ""} if unloaded else {}
        if any(map(self._keywords_taken_by, summary.decorators)):
            for name, decorators in summary.space.decorators.items():
                value = summary.names.get(name, "")
                if value.startswith(FUNCTION):
                    for decorator in decorators:
                        value = FUNCTION + with_keywords(value[1:], self._keywords_taken_by(decorator))
                    changes[name] = value
        return summary.names | changes if changes else summary.names

    def _keywords_taken_by(self, decorator: str) -> list[str]:
        """The keywords that a decorator removes before the call, as huggingface_hub did `use_auth_token`."""
        if decorator not in self._keywords:
            self._keywords[decorator] = self._read_decorator(decorator)
        return self._keywords[decorator]

    def _read_decorator(self, decorator: str) -> list[str]:
        found = self.definition(decorator)
        if found is None:
            space = self._spaces.get(decorator.rpartition(".")[0])
            is_hidden = space is not None and space.openness == OPEN
            return [ANY_KEYWORD] if is_hidden else []
        functions = [found.definition]
        for name in found.definition.delegates:
            helper = self.definition(f"{found.module}.{name}")
            if helper:
                functions.append(helper.definition)
        keywords: list[str] = []
        for function in functions:
            keywords += function.pops
            if function.edits_keywords:
                keywords.append(ANY_KEYWORD)
        return keywords


def _summarise(module: str, space: Namespace, graph: ImportGraph) -> _Summary:
    names = _flatten(module, space)
    imports: set[str] = set()
    uses = {name for name in space.mentions if "." in name and graph.is_foreign(name)}
    for load in space.loads:
        name = load.full_name
        if not graph.is_foreign(name):
            continue
        if load.always:
            names[facts.IMPORTED + name] = ""
        if "." in name:
            uses.add(name)
            if load.always or load.given == name.partition(".")[0]:
                imports.add(name)
    for read in space.reads:
        if read.always and graph.is_foreign(read.module):
            imports.add(read.module)
    messages = {
        f"{each.function} {each.kind} {each.exception} {each.template}": "" for each in space.messages
    }
    decorators = {name for some in space.decorators.values() for name in some}
    return _Summary(space, names, messages, decorators, imports, uses)


def _flatten(module: str, space: Namespace) -> Facts:
    # A package's own submodules are found by their files.
    flat = {name: value for name, value in space.names.items() if value != f"{ALIAS}{module}.{name}"}
    for owner, members in space.members.items():
        if owner in flat:
            for name, value in members.items():
                flat[f"{owner}.{name}"] = value
    passed: dict[str, list[str]] = defaultdict(list)
    for call in sorted(space.self_calls):
        method, _, keyword = call.removesuffix(")").partition("(")
        if flat.get(method, "").startswith(FUNCTION):
            passed[method].append(keyword)
    for method, keywords in passed.items():
        flat[facts.PASSED + method] = ",".join(keywords)
    flat[MODULE] = space.openness
    return flat


def _roots(modules: Iterable[str]) -> set[str]:
    return {module for module in modules if "." not in module}


def _main_root(modules: Iterable[str]) -> str:
    """The top-level package with the most modules."""
    return Counter(module.partition(".")[0] for module in modules).most_common(1)[0][0]


def _ancestors(module: str) -> list[str]:
    parts = module.split(".")
    return [".".join(parts[: at + 1]) for at in range(len(parts))]


def _modules(listing: Listing) -> dict[str, _Files]:
    """Each module's files, in the order of their names. A folder with no __init__.py is a package too."""
    sources: dict[str, str] = {}
    stubs: dict[str, str] = {}
    compiled: set[str] = set()
    packages: set[str] = set()
    # A package wins over a module of its name.
    for path, key in sorted(listing.items(), key=lambda item: "__init__." in item[0]):
        folder, _, file = path.rpartition("/")
        stem, package = file.partition(".")[0], folder.replace("/", ".")
        module = package if stem == "__init__" else f"{package}.{stem}".lstrip(".")
        if package and package not in packages:
            packages.update(_ancestors(package))
        if file.endswith(".py"):
            sources[module] = key
        elif file.endswith(".pyi"):
            stubs[module] = key
        else:
            compiled.add(module)
    files: dict[str, _Files] = {}
    for module in sorted({*sources, *stubs, *compiled, *packages}):
        parent = module.rpartition(".")[0]
        is_shared = module in packages and module not in sources and (not parent or files[parent].is_shared)
        files[module] = _Files(
            sources.get(module), stubs.get(module), module in packages, module in compiled, is_shared
        )
    return files


def _add_stub(space: Namespace, stub: Namespace, outline: list[Step]) -> None:
    """Let a stub name what the source makes at run time. Its plain imports and `_T`s are only for typing."""
    exported = set(stub.definitions)
    if "__all__" in stub.tables:
        exported.update(stub.tables["__all__"].items)
    exported |= {step.name for step in outline if isinstance(step, Import) and step.name == step.alias}
    has_source = facts.ANY_SUBMODULE not in space.names
    for name in exported & stub.names.keys():
        if space.names.get(name, MAYBE) == MAYBE and not (has_source and name.startswith("_")):
            space.names[name] = stub.names[name]
            if stub.names[name].startswith(CLASS):
                space.members[name] = stub.members[name]
    space.openness = OPEN if any(isinstance(step, Dynamic) for step in outline) else LISTED
