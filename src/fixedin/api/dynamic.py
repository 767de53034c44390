"""Outlining the statements by which a module makes names at run time: tables of strings and `__getattr__`."""

import ast
import re
from collections.abc import Iterator

from fixedin.api.steps import Dynamic, Getattr, Scan, Step, Strings, Template, When
from fixedin.api.syntax import Function, dotted, text_of

_COPIES = {"list", "set", "tuple", "sorted", "frozenset", "dict"}
_VIEWS = {"items", "keys", "copy"}


def strings(name: str, action: str, value: ast.expr, when: When) -> Strings:
    items: dict[str, list[str]] = {}
    others: list[str] = []
    complete = _collect(value, items, others)
    return Strings(when, name, action, items, tuple(others), complete)


def _collect(node: ast.expr, items: dict[str, list[str]], others: list[str]) -> bool:
    """Gather a collection's strings. False if it may hold more."""
    match node:
        case ast.List(elements) | ast.Tuple(elements) | ast.Set(elements):
            complete = True
            for element in elements:
                complete &= _element(element, items, others)
            return complete
        case ast.Dict(keys, values):
            for key, value in zip(map(text_of, keys), values, strict=True):
                if key:
                    items[key] = _texts(value)
            return all(map(text_of, keys))
        case ast.BinOp(left, ast.Add() | ast.BitOr(), right):
            return _collect(left, items, others) & _collect(right, items, others)
        case ast.Call(ast.Name(copier), arguments, []) if copier in _COPIES:
            return not arguments or _collect(arguments[0], items, others)
        case ast.Call(ast.Attribute(owner, view), []) if view in _VIEWS:
            return _collect(owner, items, others)
        case ast.DictComp(element, _, [loop]) | ast.ListComp(element, [loop]) | ast.SetComp(element, [loop]):
            variable = loop.target.elts[0] if isinstance(loop.target, ast.Tuple) else loop.target
            copies = not loop.ifs and dotted(element) == dotted(variable)
            return copies and _collect(loop.iter, items, others)
    if dotted(node):
        others.append(dotted(node))
    return bool(dotted(node))


def _element(node: ast.expr, items: dict[str, list[str]], others: list[str]) -> bool:
    if isinstance(node, ast.Starred):
        return _collect(node.value, items, others)
    text = text_of(node.elts[0] if isinstance(node, ast.Tuple) and node.elts else node)
    if text:
        items[text] = []
    return bool(text)


def _texts(node: ast.expr) -> list[str]:
    if isinstance(node, ast.BinOp):
        return _texts(node.left) + _texts(node.right)
    if isinstance(node, ast.List | ast.Tuple | ast.Set):
        return list(filter(None, map(text_of, node.elts)))
    return []


def addition(target: ast.expr, value: ast.expr, when: When) -> Strings | None:
    """The step for putting `value` into `table` or `table["key"]`."""
    if isinstance(target, ast.Name):
        return strings(target.id, "add", value, when)
    if isinstance(target, ast.Call) and isinstance(target.func, ast.Attribute) and target.args:
        target = ast.Subscript(target.func.value, target.args[0])  # table.setdefault("key", [])
    if isinstance(target, ast.Subscript) and isinstance(target.value, ast.Name):
        if key := text_of(target.slice):
            return Strings(when, target.value.id, "add", {key: _texts(value)})
        return Strings(when, target.value.id, "add", {}, tuple(filter(None, [dotted(value)])), complete=False)
    return None


def method_call(call: ast.Call, when: When) -> Strings | None:
    """The step for `table.extend([...])` and its like."""
    if not isinstance(call.func, ast.Attribute) or not call.args:
        return None
    owner, method, value = call.func.value, call.func.attr, call.args[0]
    if method == "remove" and isinstance(owner, ast.Name):
        return strings(owner.id, "remove", ast.List([value]), when)
    if method in ("append", "add"):
        return addition(owner, ast.List([value]), when)
    return addition(owner, value, when) if method in ("extend", "update") else None


def clues(node: ast.stmt, when: When) -> Iterator[Step]:
    """What the expressions of a simple statement say about lazy modules, globals and module aliases."""
    for child in ast.walk(node):
        if isinstance(child, ast.Call):
            callee = dotted(child.func)
            if callee.endswith("define_import_structure"):
                yield Scan(when, next((text_of(word.value) for word in child.keywords), ""))
            elif callee == "exec" or any(is_globals(argument) for argument in child.args):
                if callee not in (*_COPIES, "len", "eval"):
                    yield Dynamic(when)
            elif isinstance(child.func, ast.Attribute) and _writes_globals(child.func):
                yield Dynamic(when)
        elif isinstance(child, ast.JoinedStr) and child.values and "__name__" in ast.dump(child.values[0]):
            yield from _module_template(child, when)


def _writes_globals(method: ast.Attribute) -> bool:
    return method.attr in ("update", "setdefault") and is_globals(method.value)


def _module_template(node: ast.JoinedStr, when: When) -> Iterator[Template]:
    """The step for an f-string such as `f"{__name__}.models.{name}"`."""
    pieces = [text_of(value) for value in node.values[1:]]
    pattern = ""
    for text in pieces:
        if not text:
            pattern += r"[\w.]+"
        elif "\\" in text:  # it is a regular expression already
            pattern += text
        else:
            pattern += re.escape(text)
    if pattern.startswith(r"\.") and re.search(r"\w", "".join(pieces)):
        yield Template(when, pattern)


def is_globals(node: ast.expr) -> bool:
    """Whether the expression is the module's own namespace."""
    if isinstance(node, ast.Call):
        return dotted(node.func) in ("globals", "locals", "vars") and not node.args
    if isinstance(node, ast.Attribute):
        return node.attr == "__dict__" and is_globals(node.value)
    return isinstance(node, ast.Subscript) and (dotted(node.value), dotted(node.slice)) in (
        ("sys.modules", "__name__"),
        ("_sys.modules", "__name__"),
    )


def module_getattr(node: Function, when: When) -> Getattr | Dynamic:
    """Dynamic, unless every `return` is behind a test of the name against strings that can be read."""
    reader = _GetattrReader(node.args.args[0].arg if node.args.args else "")
    if not reader.ends_bounded(node.body):
        return Dynamic(when)
    return Getattr(when, tuple(reader.served), tuple(reader.served_from), tuple(reader.refused_from))


class _GetattrReader:
    def __init__(self, parameter: str) -> None:
        self._parameter = parameter
        self._fetched: dict[str, str] = {}  # after `found = table.get(name)`
        self.served: list[str] = []
        self.served_from: list[str] = []
        self.refused_from: list[str] = []

    def ends_bounded(self, body: list[ast.stmt]) -> bool:
        """Whether the block raises for every name that it has not noted."""
        for node in body:
            match node:
                case ast.Raise():
                    return True
                case ast.Assign([ast.Name(variable)], value) if table := self._table_read_by(value):
                    self._fetched[variable] = table
                case ast.If(test, block, otherwise) if guard := self._guard(test):
                    if _returns(block):
                        self.served += guard[0]
                        self.served_from += guard[1]
                    elif isinstance(block[-1], ast.Raise):
                        self.refused_from += guard[1]
                    if _returns(otherwise) or any(isinstance(last, ast.Raise) for last in otherwise):
                        rest = body[body.index(node) + 1 :]
                        return self.ends_bounded([*otherwise, *rest])
                case ast.Try([ast.Assign(_, value) | ast.Return(value), *_], handlers) if (
                    table := self._table_read_by(value)
                ) and not _returns(handlers):
                    self.served_from.append(table)
                    if any(isinstance(handler.body[-1], ast.Raise) for handler in handlers):
                        return True
                case _ if _returns([node]):
                    return False
        return False

    def _table_read_by(self, node: ast.expr | None) -> str:
        match node:
            case ast.Subscript(table, key) | ast.Call(ast.Attribute(table, "get"), [key, *_]):
                return dotted(table) if dotted(key) == self._parameter else ""
        return ""

    def _guard(self, test: ast.expr) -> tuple[list[str], list[str]] | None:
        """The strings, and the collections, outside of which the test is false."""
        match test:
            case ast.Compare(ast.Name(self._parameter), [ast.Eq()], [value]) if text_of(value):
                return [text_of(value)], []
            case ast.Compare(ast.Name(self._parameter), [ast.In()], [value]):
                found = strings("", "set", value, When.ALWAYS)
                return ([*found.items], [*found.others]) if found.complete else None
            case ast.Compare(value, [ast.IsNot()], [ast.Constant(None)]) | ast.NamedExpr(_, value):
                return self._guard(value)
            case ast.BoolOp(ast.And(), values):
                return next(filter(None, map(self._guard, values)), None)
            case ast.BoolOp(ast.Or(), values):
                return self._either_guard(values)
        table = self._fetched.get(dotted(test)) or self._table_read_by(test)
        return ([], [table]) if table else None

    def _either_guard(self, tests: list[ast.expr]) -> tuple[list[str], list[str]] | None:
        names: list[str] = []
        tables: list[str] = []
        for guard in map(self._guard, tests):
            if guard is None:
                return None
            names += guard[0]
            tables += guard[1]
        return names, tables


def _returns(body: list[ast.stmt] | list[ast.ExceptHandler]) -> bool:
    return any(isinstance(child, ast.Return) for node in body for child in ast.walk(node))
