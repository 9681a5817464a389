"""Finds the definition of each exercise that counts."""

import ast
from collections import defaultdict
from collections.abc import Collection, Sequence

from autograder.engine.extract.cells import Cell, parse_cell
from autograder.engine.extract.statements import Statement


class NotebookCode:
    """`sources` starts with the lesson's set-up."""

    def __init__(self, sources: Sequence[str], exercises: Collection[str]) -> None:
        self.cells = [parse_cell(index, source) for index, source in enumerate(sources)]
        self.exercises = exercises
        self.statements = [statement for cell in self.cells for statement in cell.statements]
        self.position = {statement: index for index, statement in enumerate(self.statements)}
        self.binders: dict[str, list[Statement]] = defaultdict(list)
        for statement in self.statements:
            for name in statement.binds:
                self.binders[name].append(statement)
        self.answers = {name: answer for name in exercises if (answer := self._find_answer(name))}

    def broken_cell(self, name: str) -> Cell | None:
        return next((c for c in reversed(self.cells) if c.syntax_error and c.seems_to_bind(name)), None)

    def broken_draft(self, name: str) -> Cell | None:
        """The last cell to define the exercise, if it has a syntax error."""
        broken, answer = self.broken_cell(name), self.answers.get(name)
        return broken if broken and (answer is None or broken.index > answer.cell) else None

    def may_redefine(self, statement: Statement, name: str) -> bool:
        """True of `f = g`, `f = cache(g)` and a `def` in an `if`, but not of an import, a stub or `f = f(x)`."""
        value = statement.value
        functions = value.args if isinstance(value, ast.Call) else [value]
        return statement.defines_in_block(name) or any(
            isinstance(function, ast.Lambda)
            or (isinstance(function, ast.Name) and any(s.is_function for s in self.binders.get(function.id, ())))
            for function in functions
        )

    def _find_answer(self, name: str) -> Statement | None:
        binders = [statement for statement in self.binders.get(name, ()) if statement.cell]
        written = [s for s in binders if s.is_definition and not s.is_stub] or [
            s for s in binders if self.may_redefine(s, name)
        ]
        if written or self.broken_cell(name):
            return next(reversed(written), None)
        assigned = [s for s in binders if s.value and name not in s.reads_now]
        return next(
            reversed(assigned or [s for s in binders if s.is_import] or [s for s in binders if s.is_stub]), None
        )
