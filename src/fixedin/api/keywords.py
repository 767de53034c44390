"""Outlining the keywords that a function takes: by its signature, its body and its decorators."""

import ast
import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from fixedin.api.syntax import Function, callee, descendants, dotted, statements, text_of

ANY_KEYWORD = "**"


class KeywordHandling(Struct):
    """What a function, or the wrapper that it defines, does with a dict of keyword arguments."""

    pops: list[str] = []  # the keywords that it takes out
    delegates: list[str] = []  # the functions to which it hands the dict
    edits: bool = False  # it drops keywords that it does not spell out


def signature(node: Function) -> str:
    """In the form that `facts.Parameters` parses."""
    given = node.args
    parts = [argument.arg for argument in (*given.posonlyargs, *given.args)]
    for at in range(len(parts) - len(given.defaults), len(parts)):
        parts[at] += "="
    if given.posonlyargs:
        parts.insert(len(given.posonlyargs), "/")
    if given.vararg:
        parts.append("*args")
    elif given.kwonlyargs:
        parts.append("*")
    for argument, default in zip(given.kwonlyargs, given.kw_defaults, strict=True):
        parts.append(argument.arg if default is None else f"{argument.arg}=")
    accepted = list(_old_keywords(node))
    if given.kwarg:
        parts.append(ANY_KEYWORD)
        accepted += keyword_handling(node).pops
    return with_keywords(",".join(parts), accepted)


def with_keywords(text: str, keywords: Iterable[str]) -> str:
    """The signature, also taking these optional keywords. One of them may be ANY_KEYWORD."""
    parts = text.split(",") if text else []
    for name in keywords:
        if name in parts or f"{name}=" in parts:
            continue
        if name == ANY_KEYWORD:
            parts.append(name)
            continue
        if "*" not in parts and "*args" not in parts:
            parts.append("*")
        parts.append(f"{name}=")
    return ",".join(parts)


def renames_keywords(decorator: ast.expr) -> bool:
    """Whether it is one such as `@deprecate_kwarg("tokenizer", ...)`, whose arguments say what it accepts."""
    if not isinstance(decorator, ast.Call):
        return False
    name = callee(decorator).rpartition(".")[2].lower()
    return bool(re.search("deprecat|renam|legacy", name) and re.search("arg|param|interface", name))


def _old_keywords(node: Function) -> Iterator[str]:
    for call in node.decorator_list:
        if not (isinstance(call, ast.Call) and renames_keywords(call)):
            continue
        values = call.args[:1]
        if "rename_parameter" in callee(call) or "delete_parameter" in callee(call):
            values = call.args[:2]  # matplotlib puts the version first
        for word in call.keywords:
            if "new" not in (word.arg or ""):
                values.append(word.value)
                if word.arg and text_of(word.value).isidentifier() and not re.search("old|name", word.arg):
                    yield word.arg  # as in `@renamed_args(old="new")`
        for value in values:
            yield from filter(str.isidentifier, map(text_of, ast.walk(value)))


def keyword_handling(node: Function) -> KeywordHandling:
    handling = KeywordHandling()
    is_wrapper = any(isinstance(child, Function) for child in statements(node.body, into_functions=False))
    if not (node.args.kwarg or is_wrapper or any("kwargs" in argument.arg for argument in node.args.args)):
        return handling
    nodes = descendants(node)
    dicts = {each.kwarg.arg for each in nodes if isinstance(each, ast.arguments) and each.kwarg}
    for each in nodes:
        if isinstance(each, ast.Call):
            _note_call(each, dicts, handling)
        elif isinstance(each, ast.Subscript) and isinstance(each.ctx, ast.Del):
            _note_removal(dotted(each.value), each.slice, dicts, handling)
    return handling


def _note_call(call: ast.Call, dicts: set[str], handling: KeywordHandling) -> None:
    name = callee(call)
    if name.endswith(".pop") and call.args:
        _note_removal(name.removesuffix(".pop"), call.args[0], dicts, handling)
        return
    handed = set(map(dotted, call.args))
    for word in call.keywords:
        handed.add(dotted(word.value))
        if word.arg is None and dicts and dotted(word.value) not in dicts:
            handling.edits = True  # the call gets another dict than the one that came in
    if name.isidentifier() and handed & {"kwargs", *dicts}:
        handling.delegates.append(name)


def _note_removal(owner: str, key: ast.expr, dicts: set[str], handling: KeywordHandling) -> None:
    if owner not in dicts and not owner.endswith(("kwargs", "kwds")):
        return
    if text_of(key).isidentifier():
        handling.pops.append(text_of(key))
    else:
        handling.edits = True
