"""Picks the definition that counts, and only the statements it depends on.

Experiments, plots and prompts are needed by no answer, so they never run and can cost nothing.
"""

import ast
import builtins
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from autograder.extract.cells import Cell, parse_cell
from autograder.extract.statements import Statement


@dataclass
class Program:
    """The statements to run for one exercise, in the notebook's order."""

    name: str
    definition: Statement
    statements: list[Statement] = field(default_factory=list)
    # For each function, the only statements that may bind its name.
    owners: dict[str, list[Statement]] = field(default_factory=dict)

    @cached_property
    def text(self) -> str:
        return "\n".join(ast.unparse(statement.node) for statement in self.statements)

    @property
    def effective(self) -> set[str]:
        """The statements that no later one replaces: equal for a notebook and a kernel that ran drafts of it."""
        texts: set[str] = set()
        replaced: set[str] = set()
        for statement in reversed(self.statements):
            names = statement.binds or statement.assigns_into or statement.may_change
            if not (names and names <= replaced):
                texts.add(ast.unparse(statement.node))
            replaced |= statement.binds - statement.reads
        return texts


class NotebookCode:
    """`sources` starts with the lesson's set-up. With `is_history` they are what a kernel ran, in order."""

    def __init__(self, sources: Sequence[str], exercises: Collection[str], *, is_history: bool = False) -> None:
        self.cells = [parse_cell(index, source) for index, source in enumerate(sources)]
        self.exercises = exercises
        self.is_history = is_history
        self.statements = [statement for cell in self.cells for statement in cell.statements]
        self.binders: dict[str, list[Statement]] = defaultdict(list)
        for statement in self.statements:
            for name in statement.binds:
                self.binders[name].append(statement)
        self.answers = {name: answer for name in exercises if (answer := self._find_answer(name))}

    def broken_cell(self, name: str) -> Cell | None:
        return next((c for c in reversed(self.cells) if c.syntax_error and c.seems_to_bind(name)), None)

    def program(self, name: str) -> Program:
        program = Program(name, self.answers[name])
        needed = {statement for statement in self.statements if statement.star_import}
        seen = set()
        # A name means what it meant when the answer's own cell had run, as it did for the check below it.
        pending = [(name, len(self.cells) if self.is_history else program.definition.cell)]
        while pending:
            wanted, last_cell = item = pending.pop()
            if item not in seen:
                seen.add(item)
                for statement in self._providers(wanted, last_cell, program):
                    needed.add(statement)
                    pending += [(read, max(last_cell, statement.cell)) for read in statement.reads]
        program.statements = [statement for statement in self.statements if statement in needed]
        return program

    def _definitions(self, name: str) -> list[Statement]:
        def is_alias(value: ast.expr | None) -> bool:
            return isinstance(value, ast.Name) and any(s.defines(value.id) for s in self.binders.get(value.id, ()))

        return [s for s in self.binders.get(name, ()) if not s.is_stub and (s.defines(name) or is_alias(s.value))]

    def _find_answer(self, name: str) -> Statement | None:
        if definitions := self._definitions(name):
            return definitions[-1]
        if self.broken_cell(name):
            return None
        binders = [statement for statement in self.binders.get(name, ()) if statement.cell]
        borrowed = [s for s in binders if (s.is_import or s.value) and name not in s.reads]
        return next(reversed(borrowed or [s for s in binders if s.is_stub]), None)

    def _providers(self, name: str, last_cell: int, program: Program) -> list[Statement]:
        binders = self.binders.get(name, [])
        earlier = [statement for statement in binders if statement.cell <= last_cell]
        if name in self.exercises:
            program.owners[name] = [self.answers[name]] if name in self.answers else []
            return program.owners[name] + self._changers(name, last_cell, by_calls=False)
        if not earlier and hasattr(builtins, name):
            return []
        definitions = self._definitions(name)
        if definitions and (not earlier or definitions[0].cell <= last_cell):
            chosen = self._choose_helper(definitions, last_cell)
            wrappers = [s for s in binders if chosen.cell <= s.cell <= max(last_cell, chosen.cell) and s.wraps(name)]
            program.owners.setdefault(name, []).extend([chosen, *wrappers])
            return [chosen, *wrappers, *self._changers(name, last_cell, by_calls=False)]
        if binders and not earlier:
            last_cell = binders[0].cell
            earlier = [statement for statement in binders if statement.cell == last_cell]
        # Calling a module's function or passing a number on changes neither.
        mutable = not all(s.is_import or isinstance(s.value, ast.Constant) for s in earlier)
        return earlier + self._changers(name, last_cell, by_calls=mutable)

    def _choose_helper(self, definitions: list[Statement], last_cell: int) -> Statement:
        """The last, unless that is a later answer's own helper of the same name."""
        later_answers = {answer.cell for answer in self.answers.values() if answer.cell > last_cell}
        return next((s for s in reversed(definitions) if s.cell not in later_answers), definitions[0])

    def _changers(self, name: str, last_cell: int, *, by_calls: bool) -> list[Statement]:
        def changes(statement: Statement) -> bool:
            return name in statement.assigns_into or (by_calls and name in statement.may_change)

        def helpers_called(statement: Statement) -> list[Statement]:
            names = (read for read in statement.reads if read not in self.exercises)
            return [s for read in names for s in self.binders.get(read, ()) if s.is_definition]

        return [
            statement
            for statement in self.statements
            if statement.cell <= last_cell
            and not (statement.is_definition or statement.is_import)
            and (changes(statement) or any(map(changes, helpers_called(statement))))
        ]
