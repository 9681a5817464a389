"""Edits that add something to an expression: a sign, a root, a factor, a change of shape or of type."""

import ast
from collections.abc import Iterator
from typing import Any

import numpy as np

from autograder.engine.explain.edit_kinds import FAR_FETCHED, LIKELY, POSSIBLE, UNLIKELY, EditKind
from autograder.engine.explain.in_worker.edit import Edit
from autograder.engine.explain.in_worker.expression_edits import rewrite
from autograder.engine.explain.in_worker.own_code import Observation
from autograder.engine.explain.in_worker.sites import UNKNOWN, Site, is_whole_number, sort_of

_Steps = list[tuple[EditKind, str]]

_FOR_NUMBERS: _Steps = [
    ("sign", "-_0"),
    ("sign", "abs(_0)"),
    ("missing-step", "_0 ** 2"),
    ("missing-step", "_np.sqrt(_0)"),
    ("missing-step", "_0 / 2"),
    ("missing-step", "_0 * 2"),
]
_FOR_WHOLE_VALUES: _Steps = [
    ("missing-step", "1 / _0"),
    ("missing-step", "1 - _0"),
    ("missing-step", "_np.maximum(_0, 0)"),
    ("missing-step", "_np.exp(_0)"),
    ("type", "_0 * 1.0"),
]
_FOR_VECTORS: _Steps = [
    ("shape", "_0[:, None]"),
    ("missing-step", "_0.sum()"),
    ("missing-step", "_0.mean()"),
    ("missing-step", "_0.min()"),
    ("missing-step", "_0.max()"),
    ("missing-step", "_np.linalg.norm(_0)"),
]
_FOR_MATRICES: _Steps = [
    ("shape", "_0.T"),
    ("shape", "_0.ravel()"),
    ("shape", "_0[:, None]"),
    ("missing-step", "_0.sum(axis=0)"),
    ("missing-step", "_0.sum(axis=-1)"),
]
_FOR_SEQUENCES: _Steps = [
    ("direction", "_0[::-1]"),
    ("type", "list(_0)"),
    ("type", "tuple(_0)"),
    ("missing-step", "sorted(_0)"),
    ("missing-step", "len(_0)"),
    ("index", "_0[1:]"),
    ("index", "_0[:-1]"),
]
_STRING_METHODS = ("lower", "strip", "split")
_DICT_METHODS = ("items", "values")


def _is_whole_value(site: Site) -> bool:
    """What a statement returns, assigns or loops over, rather than a piece of that."""
    return isinstance(site.above, ast.stmt | ast.Lambda | ast.comprehension) or (
        isinstance(site.above, ast.Tuple) and isinstance(site.statement.node, ast.Return)
    )


def _numeric(site: Site, value: Any, seen: Observation) -> Iterator[Edit]:
    is_whole = _is_whole_value(site)
    rank = POSSIBLE if is_whole else UNLIKELY
    by_dimensions = [[], _FOR_VECTORS, _FOR_MATRICES][min(np.ndim(value), 2)]
    for kind, template in _FOR_NUMBERS + by_dimensions:
        yield rewrite(site, kind, LIKELY if template == "_0.T" else rank, template)
    for kind, template in _FOR_WHOLE_VALUES:
        yield rewrite(site, kind, rank + 1, template)
    for name in site.scope.variables:
        is_unread = name in site.scope.unread
        is_numeric = sort_of(seen.variables.get(name, UNKNOWN)) in ("number", "array")
        if is_numeric and (is_unread or name in site.scope.parameters):
            for operator in "*+-/":
                yield rewrite(site, "missing-term", rank - 1 if is_unread else rank + 1, f"_0 {operator} {name}")


def _sequence(site: Site, value: Any, seen: Observation) -> Iterator[Edit]:
    is_whole = _is_whole_value(site)
    for kind, template in _FOR_SEQUENCES:
        if template != f"{type(value).__name__}(_0)":
            yield rewrite(site, kind, POSSIBLE if is_whole else FAR_FETCHED, template)
    for method in _STRING_METHODS if isinstance(value, str) else ():
        yield rewrite(site, "missing-step", POSSIBLE, f"_0.{method}()")
    is_operand = isinstance(site.above, ast.Compare | ast.Call | ast.Assign | ast.Return)
    for index in range(min(len(value), 2)):
        yield rewrite(site, "index", POSSIBLE if is_operand else UNLIKELY, f"_0[{index}]")
    for name in site.scope.parameters if is_whole else ():
        if is_whole_number(seen.variables.get(name)):
            yield rewrite(site, "missing-step", POSSIBLE, f"_0[:{name}]")


def missing_steps(site: Site, seen: Observation) -> Iterator[Edit]:
    node, above = site.node, site.above
    value = seen.value(node)
    sort = sort_of(value)
    if isinstance(above, ast.Expr):
        return
    if getattr(above, "test", None) is node or sort == "truth" and isinstance(above, ast.Return | ast.BoolOp):
        yield rewrite(site, "condition", POSSIBLE, "not _0")
    if isinstance(node, ast.Name) and isinstance(above, ast.Assign) and hasattr(value, "copy"):
        yield rewrite(site, "copy", LIKELY, "_0.copy()", place=above)
    may_join_sequences = isinstance(getattr(above, "op", None), ast.Add) and not is_whole_number(seen.value(above))
    if may_join_sequences and any(sort_of(seen.variables.get(name)) == "sequence" for name in site.scope.variables):
        yield from (rewrite(site, "type", POSSIBLE, template) for template in ("[_0]", "(_0,)"))
    if isinstance(node, ast.Constant):
        return
    if isinstance(above, ast.For) and is_whole_number(value):
        yield rewrite(site, "missing-step", LIKELY, "range(_0)")
    if isinstance(above, ast.For) and sort == "sequence":
        yield rewrite(site, "missing-step", POSSIBLE, "range(len(_0))")
    if sort == "array" and value.dtype == bool:
        yield rewrite(site, "condition", POSSIBLE, "~_0")
        yield rewrite(site, "type", POSSIBLE, "_np.flatnonzero(_0)")
        yield rewrite(site, "type", POSSIBLE, "_np.where(_0, 1, -1)")
    elif sort == "array" or (sort == "number" and (_is_whole_value(site) or not is_whole_number(value))):
        yield from _numeric(site, value, seen)
    elif sort in ("sequence", "str"):
        yield from _sequence(site, value, seen)
    elif sort in ("set", "dict", "filter", "map", "generator", "zip"):
        yield rewrite(site, "type", POSSIBLE, "list(_0)")
    if sort == "dict":
        yield from (rewrite(site, "missing-step", POSSIBLE, f"_0.{method}()") for method in _DICT_METHODS)
