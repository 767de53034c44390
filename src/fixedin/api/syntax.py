"""Small questions about a Python syntax tree."""

import ast
from collections.abc import Iterable, Iterator

Function = ast.FunctionDef | ast.AsyncFunctionDef

_BLOCKS = ("body", "orelse", "handlers", "finalbody", "cases")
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


def callee(node: ast.expr) -> str:
    """The dotted name that a call or a decorator calls."""
    return dotted(node.func if isinstance(node, ast.Call) else node)


def text_of(node: ast.AST | None) -> str:
    """The value of a string literal, and "" for any other expression."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return node.value
    return ""


def statements(body: Iterable[ast.AST], *, into_functions: bool) -> Iterator[ast.AST]:
    """Each statement at any depth of blocks, without visiting expressions or entering classes."""
    for node in body:
        yield node
        if not hasattr(node, "body") and not isinstance(node, ast.Match):
            continue
        if isinstance(node, ast.ClassDef) or (isinstance(node, Function) and not into_functions):
            continue
        for field in _BLOCKS:
            yield from statements(getattr(node, field, ()), into_functions=into_functions)


def targets(node: ast.AST) -> list[ast.expr]:
    """What a statement assigns to, with tuples taken apart."""
    pending: list[ast.expr] = []
    if isinstance(node, ast.Assign):
        pending += node.targets
    elif isinstance(node, (ast.AnnAssign, ast.AugAssign, ast.For)):
        pending.append(node.target)
    elif isinstance(node, ast.With):
        pending += [item.optional_vars for item in node.items if item.optional_vars]
    found = []
    for target in pending:
        if isinstance(target, (ast.Tuple, ast.List)):
            pending += target.elts
        elif isinstance(target, ast.Starred):
            found.append(target.value)
        else:
            found.append(target)
    return found


def descendants(node: ast.AST) -> list[ast.AST]:
    """Like ast.walk without the leaves, and several times as fast."""
    found = [node]
    for parent in found:
        for value in parent.__dict__.values():
            if type(value) is list:
                for item in value:
                    if type(item) not in _LEAF_TYPES:
                        found.append(item)
            elif type(value) not in _LEAF_TYPES and isinstance(value, ast.AST):
                found.append(value)
    return found
