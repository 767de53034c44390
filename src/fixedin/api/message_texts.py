"""Outlining the text of each `raise`, `assert` and warning as a template, with HOLE for what is filled in."""

import ast
import re
from collections.abc import Iterator

from fixedin.api.steps import Says, When
from fixedin.api.syntax import Function, callee, dotted, statements, text_of
from fixedin.api.templates import HOLE, tidy

_WARNS = re.compile(r"(?:.*[._])?(?:warn|warning|warning_once|warn_once|warning_advice|deprecation)")
_PERCENT_FIELD = re.compile(r"%(?:\(\w+\))?[-+#0]*\d*(?:\.\d+)?[sdrifgex]")
_FORMAT_FIELD = re.compile(r"(?<!\{)\{[^{}]*\}")
_KEEPS_TEXT = ("dedent", "fill", "str")

_Variables = dict[str, ast.expr]  # what was last assigned to each name


def messages(body: list[ast.stmt], function: str = "") -> Iterator[Says]:
    """The messages of a block, with those of the functions and classes in it."""
    variables: _Variables = {}
    for node in statements(body, into_functions=False):
        if isinstance(node, ast.Assign):
            variables[dotted(node.targets[0])] = node.value
        elif isinstance(node, ast.AugAssign):  # often under a condition, so the addition is a hole
            name = dotted(node.target)
            if name in variables:
                variables[name] = ast.BinOp(variables[name], ast.Add(), ast.Constant(HOLE))
        elif isinstance(node, Function | ast.ClassDef):
            yield from messages(node.body, f"{function}.{node.name}".lstrip("."))
        elif isinstance(node, (ast.Raise, ast.Assert, ast.Expr)):
            kind, exception, text = _message(node, variables)
            template = tidy(text)
            if template:
                yield Says(When.SOMETIMES, function, kind, exception.rpartition(".")[2], template)


def _message(node: ast.stmt, variables: _Variables) -> tuple[str, str, str]:
    """The kind, the class and the text of what a statement says. The text is "" if it says nothing."""
    match node:
        case ast.Raise(ast.Call(exception, [text, *_])):
            return "raise", dotted(exception), _text(text, variables)
        case ast.Assert(test, None):
            return "assert", "AssertionError", f"assert {ast.unparse(test)}"
        case ast.Assert(_, ast.expr() as text):
            return "assert", "AssertionError", _text(text, variables)
        case ast.Expr(ast.Call() as call) if _WARNS.fullmatch(callee(call)):
            return _warning(call, variables)
    return "", "", ""


def _warning(call: ast.Call, variables: _Variables) -> tuple[str, str, str]:
    arguments = [*call.args, *(word.value for word in call.keywords)]
    if not arguments:
        return "", "", ""
    classes = [name for name in map(callee, arguments) if name.endswith("Warning")]
    first = arguments[0]
    if isinstance(first, ast.Call) and first.args and callee(first) in classes:
        first = first.args[0]
    text = _PERCENT_FIELD.sub(HOLE, _text(first, variables))  # a logger fills these in itself
    return "warn", classes[0] if classes else "", text


def _text(node: ast.expr, variables: _Variables) -> str:
    match node:
        case ast.Constant():
            return text_of(node) or HOLE
        case ast.JoinedStr(parts):
            return "".join(text_of(part) or HOLE for part in parts)
        case ast.Name(name) if name in variables:
            others = {key: value for key, value in variables.items() if key != name}
            return _text(variables[name], others)
        case ast.BinOp(left, ast.Add(), right):
            return _text(left, variables) + _text(right, variables)
        case ast.BinOp(left, ast.Mod()):
            return _PERCENT_FIELD.sub(HOLE, _text(left, variables)).replace("%%", "%")
        case ast.Call(ast.Attribute(text, "format")):
            return _FORMAT_FIELD.sub(HOLE, _text(text, variables)).replace("{{", "{").replace("}}", "}")
        case ast.Call(ast.Attribute(text, "strip"), []):
            return _text(text, variables)
        case ast.Call(function, [text]) if dotted(function).rpartition(".")[2] in _KEEPS_TEXT:
            return _text(text, variables)
    return HOLE
