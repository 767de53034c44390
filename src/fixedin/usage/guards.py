"""Which code is guarded: it runs only where the names in it exist, or is ready for them to be missing."""

import ast
import re
from functools import lru_cache

from fixedin.api.syntax import dotted
from fixedin.usage.expressions import Chain

_ERRORS_OF_A_MISSING_NAME = {
    "AttributeError",
    "BaseException",
    "Exception",
    "ImportError",
    "ModuleNotFoundError",
    "TypeError",
}
# Words in a condition that asks about the environment.
_ASKS = re.compile(
    r"(?i:version|availab|installed|support|hasattr|find_spec|signature|argspec|platform|TYPE_CHECKING)"
    r"|^_*(?:is|has|have|check)_(?:torch|transformers|new|old|legacy)|_(?:greater|less|at_least|min|[gl][et]_\d)"
    r"|^(?:dir|major|minor)$"
)
_SKIPS = re.compile(r"(?i)skip|require|xfail|run_?if|only")
_LEAVES = (ast.Return, ast.Raise, ast.Continue, ast.Break)


def asks_environment(chain: Chain) -> bool:
    """Whether a chain of names tells what is installed, as `torch.__version__` does."""
    return "cuda" not in chain and any(map(_asks, chain))


@lru_cache(maxsize=10_000)
def _asks(word: str) -> bool:
    return bool(_ASKS.search(word))


def is_constant(word: str) -> bool:
    return len(word) > 1 and word.isupper()


def catches_missing_name(node: ast.Try | ast.TryStar) -> bool:
    for handler in node.handlers:
        is_general = handler.type is None or dotted(handler.type) in ("Exception", "BaseException")
        if is_general and isinstance(handler.body[-1], ast.Raise):
            continue  # it only reports or cleans up
        if handler.type is None:
            return True
        for caught in ast.walk(handler.type):
            if isinstance(caught, ast.Name) and caught.id in _ERRORS_OF_A_MISSING_NAME:
                return True
    return False


def expects_error(manager: ast.expr) -> bool:
    """Whether a `with` item is `suppress(...)`, `pytest.raises(...)` or the like."""
    return isinstance(manager, ast.Call) and bool(re.search(r"suppress$|[rR]aises", dotted(manager.func)))


def may_skip(decorator: ast.expr) -> bool:
    """Whether a decorator keeps its function from running in some environments, as `skipif` does."""
    callee = decorator.func if isinstance(decorator, ast.Call) else decorator
    return bool(_SKIPS.search(dotted(callee)))


def leaves(block: list[ast.stmt]) -> bool:
    """Whether a block ends by leaving, so that its condition also guards what comes after it."""
    match block:
        case [*_, ast.Expr(ast.Call(callee))]:
            return dotted(callee).endswith(("skip", "skipTest"))
        case [*_, last]:
            return isinstance(last, _LEAVES)
    return False


def is_main_test(test: ast.expr) -> bool:
    match test:
        case ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]):
            return True
    return False
