"""A small change to a syntax tree, which can be made and taken back."""

import ast
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from autograder.engine.explain.edit_kinds import EditKind


class Slot(NamedTuple):
    """Where something sits in a tree: a field of a node, or a position in a list."""

    holder: Any
    key: str | int

    def get(self) -> Any:
        return self.holder[self.key] if isinstance(self.key, int) else getattr(self.holder, self.key)

    def set(self, value: Any) -> None:
        if isinstance(self.key, int):
            self.holder[self.key] = value
        else:
            setattr(self.holder, self.key, value)


Changes = Sequence[tuple[Slot, Any]]


@dataclass(slots=True)
class Edit:
    kind: EditKind
    rank: int
    # What the student is pointed at.
    place: ast.expr | ast.stmt
    # Most edits are never tried, so their nodes are built on demand.
    changes: Callable[[], Changes]


@contextmanager
def changed(changes: Iterable[tuple[Slot, Any]]) -> Iterator[None]:
    """Changing the tree in place and back is far quicker than copying it for each of hundreds of edits."""
    undo = []
    try:
        for slot, value in changes:
            undo.append((slot, slot.get()))
            slot.set(value)
        yield
    finally:
        for slot, value in reversed(undo):
            slot.set(value)


def children(node: ast.AST) -> Iterator[tuple[Slot, ast.AST]]:
    for name in node._fields:
        value = getattr(node, name, None)
        if isinstance(value, list):
            yield from ((Slot(value, index), item) for index, item in enumerate(value) if isinstance(item, ast.AST))
        elif isinstance(value, ast.AST):
            yield Slot(node, name), value


def _fill(tree: ast.AST, place: ast.AST, parts: Sequence[ast.AST]) -> None:
    for slot, node in children(tree):
        if isinstance(node, ast.Name) and node.id[0] == "_" and node.id[1:].isdigit():
            slot.set(parts[int(node.id[1:])])
        else:
            _fill(ast.copy_location(node, place), place, parts)


def statements_from(template: str, place: ast.AST, *parts: ast.AST) -> list[ast.stmt]:
    """New code at the position of `place`. In the template, `_0` stands for `place` and `_1`, `_2`, ... for `parts`."""
    tree = ast.parse(template)
    _fill(tree, place, (place, *parts))
    return tree.body


def expression_from(template: str, place: ast.AST, *parts: ast.AST) -> ast.expr:
    [statement] = statements_from(template, place, *parts)
    assert isinstance(statement, ast.Expr)
    return statement.value


def called_name(node: ast.AST) -> str:
    """`max` for `max(a)`, `np.max(a)` and `a.max()`."""
    function = getattr(node, "func", None)
    return getattr(function, "attr", None) or getattr(function, "id", "")


def receiver_of(node: ast.AST) -> Any:
    """`a` for `a.max()`, and None for anything but the call of a method."""
    function = getattr(node, "func", None)
    return function.value if isinstance(function, ast.Attribute) else None
