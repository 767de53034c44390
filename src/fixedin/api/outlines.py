"""Outlining a Python file: the steps by which it fills its namespace. An outline depends on no other file."""

import ast
import re
import warnings
from collections.abc import Iterator
from functools import lru_cache
from importlib.util import decode_source

from fixedin.api import dynamic
from fixedin.api.definitions import define_class, define_function, dotted, mentions, targets, text_of
from fixedin.api.facts import ALIAS, MAYBE, ON_INSTANCE, VARIABLE
from fixedin.api.steps import Define, Delete, Dynamic, Hook, Import, Lazy, Step, Strings, When

_NEXT_DEFINITION = re.compile(r"\n\n(?:#.*\n)*(?=@|def |class )")
_INLINE = "<inline>"  # the name of a table that is written out in a call
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_COLLECTIONS = (ast.List, ast.Tuple, ast.Set, ast.Dict, ast.DictComp, ast.ListComp, ast.SetComp, ast.Call)


def outline(source: bytes) -> list[Step]:
    """What cannot be parsed, such as syntax newer than this Python's, leaves the module open."""
    try:
        text = decode_source(source)
    except _UNPARSABLE:
        return [Dynamic(When.ALWAYS)]
    # Most definitions of a changed file are unchanged, so each is parsed apart. A cut inside a string
    # leaves a piece that does not parse.
    pieces = _NEXT_DEFINITION.split(text)
    outlines = [_outline_piece(piece) for piece in pieces]
    if None in outlines and (whole := _outline_piece(text)) is not None:
        return list(whole)
    return [
        step
        for piece, steps in zip(pieces, outlines, strict=True)
        for step in (_names_alone(piece) if steps is None else steps)
    ]


def _names_alone(text: str) -> list[Step]:
    names = re.findall(r"^(?:class|def) (\w+)", text, re.MULTILINE)
    return [Dynamic(When.ALWAYS), *(Define(When.ALWAYS, name, VARIABLE) for name in names)]


@lru_cache(maxsize=40_000)
def _outline_piece(text: str) -> tuple[Step, ...] | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(text).body
        steps = [*_block(body, When.ALWAYS), *_side_effects(text)]
        return (*steps, *(found for found in map(mentions, body) if found.names or found.imports))
    except _UNPARSABLE:
        return None


def _side_effects(text: str) -> Iterator[Step]:
    """What functions do to the module, if they are ever called."""
    sometimes = When.SOMETIMES
    if "sys.m" in text:
        keys = re.findall(r"sys\.modules(?:\[(?!__name__\])(.+?)\]\s*=(?!=)|\.(?:setdefault|update)\()", text)
        spelt = [key[1:-1] for key in keys if re.fullmatch(r"""(["'])[\w.]+\1""", key)]
        if keys or "sys.meta_path" in text:
            yield Hook(sometimes, tuple(spelt), computed=len(spelt) < len(keys) or not keys)
    if not text.startswith(("def ", "@", "class ")) and "def " not in text:
        return
    if "global" in text:
        for names in re.findall(r"^[ \t]+global ([\w, ]+)$", text, re.MULTILINE):
            yield from (Define(sometimes, name.strip(), MAYBE) for name in names.split(","))
    if text.startswith(("def ", "@")):
        body = re.split(r"\n(?=[^\s)#])(?!def |@)", text)[0]
        if not body.startswith("def __getattr__") and re.search(
            r"globals\(\)(\[\w+\] *=[^=]|\.update)", body
        ):
            yield Dynamic(sometimes)
        if re.search(r"__all__\.(append|extend)", body):
            yield Strings(sometimes, "__all__", "add", {}, (), complete=False)


def _block(body: list[ast.stmt], when: When) -> Iterator[Step]:
    for node in body:
        yield from _statement(node, when)


def _statement(node: ast.stmt, when: When) -> Iterator[Step]:
    # A later step wins, so fallbacks (else, except) come before the branch that they stand in for.
    sometimes = max(when, When.SOMETIMES)
    match node:
        case ast.Import(names):
            yield from (Import(when, alias.name, "", alias.asname or "") for alias in names)
        case ast.ImportFrom(module, names, level):
            source = "." * level + (module or "")
            yield from (Import(when, source, alias.name, alias.asname or "") for alias in names)
        case ast.FunctionDef(name="__getattr__"):
            yield dynamic.module_getattr(node, when)
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            yield define_function(node, when)
        case ast.ClassDef():
            yield define_class(node, when)
        case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]), _, otherwise):
            yield from _block(otherwise, when)
        case ast.If(test, body, otherwise):
            never = _is_type_checking(test)
            always = isinstance(test, ast.UnaryOp) and _is_type_checking(test.operand)
            yield from _block(otherwise, when if never else When.TYPE_CHECKING if always else sometimes)
            yield from _block(body, when if always else When.TYPE_CHECKING if never else sometimes)
        case ast.Try(body, handlers, otherwise, finally_):
            fallbacks = [child for handler in handlers for child in handler.body]
            yield from _block([*fallbacks, *body, *otherwise, *finally_], sometimes)
        case ast.For() | ast.While() | ast.With():
            yield from (Define(sometimes, name, VARIABLE) for name in map(dotted, targets(node)) if name)
            copied = _copied_namespace(node)
            for step in _block(node.body, sometimes):
                yield Dynamic(sometimes, copied) if isinstance(step, Dynamic) else step
        case ast.Match(_, cases):
            yield from _block([child for case in cases for child in case.body], sometimes)
        case ast.Delete(deleted):
            yield from (Delete(when, target.id) for target in deleted if isinstance(target, ast.Name))
        case _:
            yield from _simple_statement(node, when)
            yield from dynamic.clues(node, when)


def _is_type_checking(test: ast.expr) -> bool:
    if isinstance(test, ast.BoolOp):  # diffusers: `TYPE_CHECKING or DIFFUSERS_SLOW_IMPORT`
        either = isinstance(test.op, ast.Or)
        return any(map(_is_type_checking, test.values)) and (not either or "SLOW_IMPORT" in ast.dump(test))
    return dotted(test).endswith("TYPE_CHECKING")


def _copied_namespace(node: ast.stmt) -> str:
    match node:
        case ast.For(iter=ast.Call(ast.Name("dir"), [source])):
            return dotted(source)
    return ""


def _simple_statement(node: ast.stmt, when: When) -> Iterator[Step]:
    match node:
        case ast.Expr(ast.Call(ast.Name("setattr"), [owner, name, _])) if dotted(owner):
            yield Define(when, f"{dotted(owner)}.{text_of(name) or '__getattr__'}", VARIABLE)
        case ast.Expr(ast.Call() as call):
            yield from filter(None, [dynamic.method_call(call, when)])
        case ast.AugAssign(target, _, value):
            yield from filter(None, [dynamic.addition(target, value, when)])
        case ast.AnnAssign(ast.Name(name), _, None):
            yield Define(when, name, ON_INSTANCE)  # declared only, which counts in a stub
        case ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value):
            whole = node.targets if isinstance(node, ast.Assign) else [node.target]
            for each in targets(node):
                unpacked = each not in whole and dotted(each) != "__getattr__"
                yield from _assignment(each, ast.Constant(None) if unpacked else value, when)
        case _ if type(node).__name__ == "TypeAlias":
            yield Define(when, dotted(getattr(node, "name", None)), VARIABLE)


def _assignment(target: ast.expr, value: ast.expr, when: When) -> Iterator[Step]:
    name = dotted(target)
    if name == "__getattr__" or dynamic.is_globals(target):
        given = [*value.args, *(word.value for word in value.keywords)] if isinstance(value, ast.Call) else []
        helper = dotted(value.func) if isinstance(value, ast.Call) else ""
        yield from (
            dynamic.strings(_INLINE, "add", each, when) for each in given if isinstance(each, ast.Dict)
        )
        tables = (*filter(None, map(dotted, given)), *[_INLINE] * bool(name))
        yield Lazy(when, tables, helper, replaces_module=not name)
    elif isinstance(target, ast.Attribute) and dynamic.is_globals(target.value):
        yield Dynamic(when) if target.attr == "__class__" else Define(when, target.attr, VARIABLE)
    elif isinstance(target, ast.Subscript) and dynamic.is_globals(target.value):
        yield Define(when, key, VARIABLE) if (key := text_of(target.slice)) else Dynamic(when)
    elif isinstance(target, ast.Subscript):
        yield from filter(None, [dynamic.addition(target, value, when)])
    elif name:
        yield Define(when, name, ALIAS + dotted(value) if dotted(value) else VARIABLE)
        if name == "__all__" or isinstance(value, _COLLECTIONS):
            step = dynamic.strings(name, "set", value, when)
            if step.complete or step.items or name == "__all__":
                yield step
