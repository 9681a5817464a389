"""Finds the `def`, `lambda` or `class` that made an object, in its file."""

import ast
import inspect
import linecache
from functools import cache
from types import CodeType

from autograder.checks.portable_code import Unsupported
from autograder.common.messages import msg

Definition = ast.FunctionDef | ast.Lambda | ast.ClassDef


def _no_source(name: str) -> Unsupported:
    return Unsupported(
        msg("The source of {name} cannot be found. Write it with `def` or `lambda` in checks.py.", name=name)
    )


@cache
def _parsed(source: str) -> list[ast.AST]:
    return [node for node in ast.walk(ast.parse(source)) if isinstance(node, Definition)]


def _nodes_in(filename: str) -> list[ast.AST]:
    return _parsed("".join(linecache.getlines(filename)))


def class_node(definition: type) -> ast.ClassDef:
    nodes = _nodes_in(inspect.getfile(definition))
    for node in nodes:
        if isinstance(node, ast.ClassDef) and node.name == definition.__qualname__:
            return node
    raise _no_source(definition.__name__)


def function_node(code: CodeType) -> ast.FunctionDef | ast.Lambda:
    candidates: list[ast.FunctionDef | ast.Lambda] = []
    for node in _nodes_in(code.co_filename):
        if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            if (node.decorator_list[0] if node.decorator_list else node).lineno == code.co_firstlineno:
                return node
        elif isinstance(node, ast.Lambda) and node.lineno == code.co_firstlineno and _encloses(node.body, code):
            candidates.append(node)
    if not candidates or code.co_name != "<lambda>":
        raise _no_source(code.co_name)
    # Several lambdas may start on one line. Of nested ones the inner comes last.
    return candidates[-1]


def _encloses(body: ast.expr, code: CodeType) -> bool:
    """Whether one of the code's instructions stands for just this expression, or all of them for parts of it."""
    start, end = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
    spans = [
        ((line, column), (end_line, end_column))
        for line, end_line, column, end_column in code.co_positions()
        if line and end_line and column is not None and end_column
    ]
    inside = [span for span in spans if start <= span[0] and span[1] <= end]
    # Python 3.11 places the final return at the whole lambda.
    around = [span for span in spans if span[0] < start and span[1] >= end]
    return bool(inside) and len(inside) + len(around) == len(spans) and len(around) <= 1
