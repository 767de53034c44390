"""What a script's source says of it, without running it. Pure."""

import ast
import warnings
from collections.abc import Iterator

_RUNNERS = {"main", "run_tests", "globals", "locals", "vars", "TextTestRunner"}
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def tests_left_unrun(source: bytes) -> list[str]:
    """The tests of a file whose exit code, as a script, could not depend on them."""
    tree = _parse(source)
    tests = list(_tests(tree))
    nodes = list(ast.walk(tree))
    # pytest.main() returns its verdict, where unittest.main() exits with it.
    dropped = [n.value for n in nodes if isinstance(n, ast.Expr) and _called(n.value) == "pytest.main"]
    calls = {_called(node).rpartition(".")[2] for node in nodes if node not in dropped}
    bases = [base for node in nodes if isinstance(node, ast.ClassDef) for base in node.bases]
    used = {node.id for node in nodes if isinstance(node, ast.Name) and node not in bases}
    asserts = any(isinstance(node, ast.Assert) for node in tree.body)
    if asserts or calls & _RUNNERS or used & {test.partition("::")[0] for test in tests}:
        return []
    return tests


def imported_modules(source: bytes) -> list[str]:
    names = []
    for node in ast.walk(_parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.append(node.module)
    return list(dict.fromkeys(name.partition(".")[0] for name in names))


def _tests(tree: ast.Module) -> Iterator[str]:
    for node in tree.body:
        if isinstance(node, _FUNCTIONS) and node.name.startswith("test"):
            yield node.name
        elif isinstance(node, ast.ClassDef) and "Test" in " ".join(
            [node.name, *map(ast.unparse, node.bases)]
        ):
            methods = (each.name for each in node.body if isinstance(each, _FUNCTIONS))
            yield from (f"{node.name}::{name}" for name in methods if name.startswith("test"))


def _called(node: ast.AST) -> str:
    return ast.unparse(node.func) if isinstance(node, ast.Call) else ""


def _parse(source: bytes) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):  # it may be meant for a newer Python than this one
        return ast.Module(body=[], type_ignores=[])
