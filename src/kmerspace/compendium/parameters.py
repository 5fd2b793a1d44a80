"""A notebook's parameters, and the checks that papermill does not make."""

import ast
import math
import types
import typing
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import yaml

from .._core.errors import InputError, check_choice

_TYPES = {"str": str, "int": int, "float": float, "bool": bool, "list": list, "dict": dict}
_WORDS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


@dataclass(frozen=True)
class Parameter:
    kind: Any
    default: Any


def declared(notebook: Mapping[str, Any]) -> dict[str, Parameter]:
    """The assignments in the cell tagged ``parameters``, typed by annotation or else by value."""
    found = {}
    for cell in notebook["cells"]:
        if "parameters" not in cell["metadata"].get("tags", []):
            continue
        code = "".join(cell["source"])
        lines = [line for line in code.split("\n") if not line.startswith(("%", "!"))]
        try:
            statements = ast.parse("\n".join(lines)).body
        except SyntaxError as error:
            raise InputError(f"The parameters cell, line {error.lineno}: {error.msg}.") from None
        for statement in statements:
            if not isinstance(statement, ast.Assign | ast.AnnAssign) or statement.value is None:
                continue
            try:
                default = ast.literal_eval(statement.value)
            except ValueError:
                default = None
            if isinstance(statement, ast.AnnAssign):
                found[ast.unparse(statement.target)] = Parameter(
                    _kind(statement.annotation), default
                )
            else:
                kind = type(default) if type(default) in _TYPES.values() else Any
                found[ast.unparse(statement.targets[0])] = Parameter(kind, default)
    return found


def _kind(node: ast.expr) -> Any:
    match node:
        case ast.Name(name):
            return _TYPES.get(name, Any)
        case ast.Subscript(ast.Name("list"), item):
            return types.GenericAlias(list, _kind(item))
        case ast.Subscript(value):
            return _kind(value)
        case ast.BinOp(left, ast.BitOr(), ast.Constant(None)):
            return _kind(left) | None
    return Any


def check(given: Mapping[str, Any], parameters: Mapping[str, Parameter]) -> dict[str, Any]:
    """Convert values to their parameters' types; refuse an unknown name or an unfit value."""
    values = {}
    for name, value in given.items():
        check_choice("parameter", name, parameters)
        kind = parameters[name].kind
        try:
            values[name] = _convert(value, kind)
        except (ValueError, KeyError, TypeError, yaml.YAMLError):
            expected = kind.__name__ if isinstance(kind, type) else kind
            raise InputError(f"The parameter {name} must be {expected}, not {value!r}.") from None
    return values


def _convert(value: Any, kind: Any) -> Any:
    """
    >>> _convert("False", bool), _convert("3, 5", list[int]), _convert("none", int | None)
    (False, [3, 5], None)
    """
    inner = typing.get_args(kind)
    if type(None) in inner:
        return None if str(value).lower() in ("none", "null", "") else _convert(value, inner[0])
    if kind is list or typing.get_origin(kind) is list:
        if isinstance(value, str):
            items = [item.strip() for item in value.split(",") if item.strip()]
            value = yaml.load(value, yaml.BaseLoader) if value.startswith("[") else items
        return [_convert(item, inner[0] if inner else Any) for item in value]
    if kind in (dict, Any):
        value = yaml.safe_load(value) if isinstance(value, str) else value
        return dict(value) if kind is dict else value
    if kind is bool:
        return _WORDS[str(value).strip().lower()]
    converted = kind(str(value))
    if kind is float and not math.isfinite(converted):
        raise ValueError(value)
    return converted
