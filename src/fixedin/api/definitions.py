"""Outlining one function or class: its signature or members, and the outside names that it mentions."""

import ast
import re
from collections.abc import Iterable, Iterator

from fixedin.api.facts import CLASS, CLOSED, FIELDS, FUNCTION, LISTED, ON_INSTANCE, OPEN, VARIABLE
from fixedin.api.steps import Define, Mentions, When

Function = ast.FunctionDef | ast.AsyncFunctionDef

_PLAIN_DECORATOR = re.compile(r"(staticmethod|classmethod|abstractmethod|overload|override|final)$")
_PROPERTY = re.compile(r"(?i)(property|\.setter|\.getter|\.deleter)$")
_REGISTERS = {"register_buffer", "register_parameter", "add_module", "register_module", "add_state"}
_LEAF_TYPES = frozenset({int, str, type(None), ast.Constant, ast.Name}).union(
    *(kind.__subclasses__() for kind in (ast.expr_context, ast.operator, ast.cmpop, ast.unaryop, ast.boolop))
)


def dotted(node: ast.AST | None) -> str:
    """`a.b.c` for that expression, and "" for any other kind."""
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.Attribute) and (owner := dotted(node.value)):
        return f"{owner}.{node.attr}"
    return ""


def text_of(node: ast.AST | None) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def statements(body: Iterable[ast.AST], *, into_functions: bool) -> Iterator[ast.AST]:
    """Each statement at any depth of blocks, without visiting expressions."""
    for node in body:
        yield node
        if not isinstance(node, ast.ClassDef) and (into_functions or not isinstance(node, Function)):
            for field in ("body", "orelse", "handlers", "finalbody", "cases"):
                if block := getattr(node, field, None):
                    yield from statements(block, into_functions=into_functions)


def targets(node: ast.AST) -> Iterator[ast.expr]:
    """What a statement assigns to, with tuples taken apart."""
    pending: list[ast.expr] = []
    if isinstance(node, ast.Assign):
        pending += node.targets
    elif isinstance(node, ast.AnnAssign | ast.AugAssign | ast.For):
        pending.append(node.target)
    elif isinstance(node, ast.With):
        pending += [item.optional_vars for item in node.items if item.optional_vars]
    for target in pending:
        if isinstance(target, ast.Tuple | ast.List):
            pending += target.elts
        else:
            yield target.value if isinstance(target, ast.Starred) else target


def define_function(node: Function, when: When) -> Define:
    pops, delegates = _keyword_handling(node)
    return Define(when, node.name, _function(node), {}, _decorators({"": node}), pops, delegates)


def define_class(node: ast.ClassDef, when: When) -> Define:
    members: dict[str, str] = {}
    methods: dict[str, Function] = {}
    fields: list[str] = []
    for child in statements(node.body, into_functions=False):
        if isinstance(child, Function):
            methods[child.name] = child
            members[child.name] = _function(child)
        elif isinstance(child, ast.ClassDef):
            members[child.name] = VARIABLE
        elif isinstance(child, ast.Import | ast.ImportFrom):
            members.update((alias.asname or alias.name, VARIABLE) for alias in child.names)
        for name in filter(None, map(dotted, targets(child))):
            declared_only = isinstance(child, ast.AnnAssign) and child.value is None
            members[name.partition(".")[0]] = ON_INSTANCE if declared_only else VARIABLE
            if isinstance(child, ast.AnnAssign) and (field := _field(name, child)):
                fields.append(field)
    openness = LISTED if "__getattr__" in members or "__getattribute__" in members else CLOSED
    for method in methods.values():
        for attribute in _instance_attributes(method):
            if attribute:
                members.setdefault(attribute, ON_INSTANCE)
            else:
                openness = LISTED
    wrappers = [name for name in map(_callee, node.decorator_list) if "docstring" not in name]
    if "__init__" not in members and wrappers:
        plain = [name.rpartition(".")[2] for name in wrappers] == ["dataclass"]
        if plain or fields:
            members["__init__"] = FIELDS + ",".join(fields if plain else [*fields, "**"])
    bases = [dotted(base.value if isinstance(base, ast.Subscript) else base) or OPEN for base in node.bases]
    if any(word.arg == "metaclass" and "ABCMeta" not in dotted(word.value) for word in node.keywords):
        bases.append(LISTED)
    suffixes = _suffixes(methods["__getattr__"]) if "__getattr__" in methods else ()
    value = CLASS + openness + ",".join(bases)
    return Define(when, node.name, value, members, _decorators(methods), suffixes=suffixes)


def _suffixes(method: Function) -> tuple[str, ...]:
    calls = [node for node in _descendants(method) if isinstance(node, ast.Call) and node.args]
    found = {text_of(call.args[0]) for call in calls if _callee(call).endswith(".endswith")}
    return tuple(sorted(found - {""}))


def _field(name: str, node: ast.AnnAssign) -> str:
    if re.search("ClassVar|KW_ONLY", ast.unparse(node.annotation)):
        return ""
    if isinstance(node.value, ast.Call) and _callee(node.value).endswith("field"):
        options = {word.arg: word.value for word in node.value.keywords}
        if getattr(options.get("init"), "value", True) is False:
            return ""
        return name + "=" * bool(options.keys() & {"default", "default_factory"})
    return name + "=" * (node.value is not None)


def _instance_attributes(method: Function) -> Iterator[str]:
    """Those that the method sets on `self`; "" for one whose name is computed."""
    for node in statements(method.body, into_functions=True):
        if isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call) and call.args:
            callee = dotted(call.func)
            if callee.endswith(("setattr", "__setattr__")) and dotted(call.args[0]) == "self":
                yield text_of(call.args[1]) if call.args[1:] else ""
            elif callee == "self.__dict__.update" or callee.removeprefix("self.") in _REGISTERS:
                yield text_of(call.args[0])
        for target in targets(node):
            if isinstance(target, ast.Attribute) and dotted(target.value) in ("self", "cls"):
                yield target.attr


def _callee(node: ast.expr) -> str:
    return dotted(node.func if isinstance(node, ast.Call) else node)


def _decorators(functions: dict[str, Function]) -> dict[str, list[str]]:
    return {
        name: names
        for name, function in functions.items()
        if (
            names := [
                n for n in map(_callee, function.decorator_list) if n and not _PLAIN_DECORATOR.search(n)
            ]
        )
    }


def _function(node: Function) -> str:
    if any(_PROPERTY.search(_callee(decorator)) for decorator in node.decorator_list):
        return VARIABLE
    given = node.args
    positional = [argument.arg for argument in (*given.posonlyargs, *given.args)]
    parts = [name + "=" * (at >= len(positional) - len(given.defaults)) for at, name in enumerate(positional)]
    if given.posonlyargs:
        parts.insert(len(given.posonlyargs), "/")
    by_name = [
        argument.arg + "=" * (default is not None)
        for argument, default in zip(given.kwonlyargs, given.kw_defaults, strict=True)
    ]
    parts += ["*args"] if given.vararg else ["*"] if by_name else []
    text = ",".join([*parts, *by_name, *["**"] * bool(given.kwarg)])
    accepted = [*_renamed_keywords(node), *(_keyword_handling(node)[0] if given.kwarg else ())]
    return FUNCTION + with_keywords(text, accepted)


def with_keywords(signature: str, keywords: Iterable[str]) -> str:
    """The signature, also taking these optional keywords."""
    parts = signature.split(",") if signature else []
    new = [f"{name}=" for name in dict.fromkeys(keywords) if name not in parts and f"{name}=" not in parts]
    if not new:
        return signature
    return ",".join([*parts, *([] if "*" in parts or "*args" in parts else ["*"]), *new])


def _renamed_keywords(node: Function) -> Iterator[str]:
    """The old names that a decorator such as `@deprecate_kwarg("tokenizer", ...)` still accepts."""
    for call in node.decorator_list:
        if not isinstance(call, ast.Call):
            continue
        name = _callee(call).rpartition(".")[2].lower()
        if re.search("deprecat|renam|legacy", name) and re.search("arg|param|interface", name):
            given = [*call.args[:1], *(word.value for word in call.keywords if "new" not in (word.arg or ""))]
            for value in given:
                yield from filter(str.isidentifier, map(text_of, ast.walk(value)))


def _keyword_handling(node: Function) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The keywords that the body takes from a dict of keyword arguments, and who else gets that dict."""
    is_wrapper = any(isinstance(child, Function) for child in node.body)
    if not (node.args.kwarg or is_wrapper or any("kwargs" in argument.arg for argument in node.args.args)):
        return (), ()
    pops, delegates = [], []
    for call in _descendants(node):
        if isinstance(call, ast.Call) and (callee := dotted(call.func)):
            if callee.endswith(("kwargs.pop", "kwds.pop")) and call.args:
                pops.append(text_of(call.args[0]))
            elif "." not in callee and "kwargs" in map(
                dotted, [*call.args, *(k.value for k in call.keywords)]
            ):
                delegates.append(callee)
    return tuple(filter(str.isidentifier, pops)), tuple(delegates)


def _descendants(node: ast.AST) -> list[ast.AST]:
    """Like ast.walk without the leaves, and several times as fast."""
    found = [node]
    for parent in found:
        for value in parent.__dict__.values():
            if type(value) is list:
                found += [
                    item for item in value if isinstance(item, ast.AST) and type(item) not in _LEAF_TYPES
                ]
            elif type(value) not in _LEAF_TYPES and isinstance(value, ast.AST):
                found.append(value)
    return found


def mentions(node: ast.stmt) -> Mentions:
    """Dotted names and the keywords of calls. A call through `super()` counts as one to each base."""
    bases = [dotted(base) for base in node.bases] if isinstance(node, ast.ClassDef) else []
    names: set[str] = set()
    imports: dict[str, str] = {}
    for child in _descendants(node):
        if type(child) is ast.Attribute:
            names.add(dotted(child))
        elif type(child) is ast.Call and child.keywords:
            callees = [dotted(child.func)]
            if isinstance(child.func, ast.Attribute) and _callee(child.func.value) == "super":
                callees = [f"{base}.{child.func.attr}" for base in bases if base]
            names.update(
                f"{name}({word.arg})" for name in callees for word in child.keywords if name and word.arg
            )
        elif type(child) is ast.ImportFrom and not child.level:
            imports.update(
                (alias.asname or alias.name, f"{child.module}.{alias.name}") for alias in child.names
            )
        elif type(child) is ast.Import:
            imports.update((alias.asname or alias.name, alias.name) for alias in child.names)
    return Mentions(
        When.SOMETIMES, tuple(sorted(n for n in names if n and not n.startswith("self."))), imports
    )
