"""The statements that an answer depends on.

Experiments, plots and prompts are needed by no answer, so they never run and can cost nothing.
"""

import ast
import builtins
from dataclasses import dataclass
from functools import cached_property

from autograder.engine.extract.answers import NotebookCode
from autograder.engine.extract.statements import Statement

_UNCHANGING = (ast.Constant, ast.FunctionDef, ast.Lambda)


@dataclass
class Program:
    """What to run for one exercise, in the notebook's order."""

    name: str
    definition: Statement
    statements: list[Statement]
    # For each exercise that it uses: its definition, and the later statements that may replace that.
    owners: dict[str, list[Statement]]

    @cached_property
    def texts(self) -> list[str]:
        """Without `sum = 0` and the `del sum` that undoes it."""
        deleted = {name for s in self.statements if isinstance(s.node, ast.Delete) for name in s.binds}
        return [ast.unparse(s.node) for s in self.statements if not (s.binds and s.binds <= deleted)]


class _Slice:
    """What a kernel that had run the notebook up to one statement would use to call an answer."""

    def __init__(self, notebook: NotebookCode, end: Statement, *, bare: bool = False) -> None:
        """`bare` leaves out NumPy's error settings, and loops that set a constant again."""
        self.notebook = notebook
        self.end = notebook.position[end]
        self.bare = bare
        self.owners: dict[str, list[Statement]] = {}

    def program(self, name: str) -> Program:
        notebook = self.notebook
        needed = {s for s in notebook.statements[: self.end + 1] if s.star_import}
        settings = [s for s in notebook.statements[: self.end + 1] if s.is_setting and not self.bare]
        needed.update(settings)
        # A name, the position at which it is read, and whether that is inside a function.
        pending = [(name, self.end, True), *((read, notebook.position[s], False) for s in settings for read in s.reads)]
        seen = set()
        while pending:
            wanted, at, _ = item = pending.pop()
            if item in seen:
                continue
            seen.add(item)
            for statement in self._providers(*item):
                needed.add(statement)
                here = notebook.position[statement]
                pending += [(read, here - 1, False) for read in statement.reads_now]
                pending += [(read, max(here, when), True) for read in statement.reads_later for when in {at, self.end}]
        statements = [statement for statement in notebook.statements if statement in needed]
        return Program(name, notebook.answers[name], statements, self.owners)

    def _providers(self, name: str, at: int, in_function: bool) -> list[Statement]:
        notebook, position = self.notebook, self.notebook.position
        binders = notebook.binders.get(name, [])
        answer = notebook.answers.get(name)
        if name in notebook.exercises and (in_function or answer is None or at >= position[answer]):
            later = [s for s in binders if answer and position[answer] < position[s] <= at]
            owners = [answer, *(s for s in later if notebook.may_redefine(s, name))] if answer else []
            self.owners.setdefault(name, []).extend(owners)
            return owners + self._changers(name, owners, at)
        providers: list[Statement] = []
        for statement in reversed(binders):
            if position[statement] <= at and not statement.replaces_with_result(name):
                providers.insert(0, statement)
                if statement.binds_for_certain:
                    providers = [s for s in providers if not (self.bare and s.is_loop)]
                    break
        if not providers and binders and not hasattr(builtins, name):
            # Its cell was moved below.
            providers = binders[:1]
            at = position[notebook.cells[binders[0].cell].statements[-1]]
        return providers + self._changers(name, providers, at)

    def _changers(self, name: str, providers: list[Statement], at: int) -> list[Statement]:
        """Statements after the providers that fill in the value, themselves or by calling a helper."""
        notebook = self.notebook
        # Calling a module's function, or passing on a number or a function, changes none of them.
        is_mutable = not all(s.is_import or isinstance(s.value or s.node, _UNCHANGING) for s in providers)

        def changes(statement: Statement) -> bool:
            return name in statement.assigns_into or (is_mutable and name in statement.may_change)

        def when_run(statement: Statement) -> bool:
            called = (read for read in statement.reads_now if read not in notebook.exercises)
            if any(changes(s) for read in called for s in notebook.binders.get(read, ()) if s.is_definition):
                return True
            return name in statement.registers_with if statement.is_definition else changes(statement)

        if not providers and hasattr(builtins, name):
            return []
        start = notebook.position[providers[0]] + 1 if providers else 0
        return [s for s in notebook.statements[start : at + 1] if not s.is_import and when_run(s)]


def last_program(notebook: NotebookCode, name: str) -> Program:
    """As it is once every cell has run."""
    return _Slice(notebook, notebook.statements[-1]).program(name)


def readings(notebook: NotebookCode, name: str) -> list[Program]:
    """The answer as it is straight after its definition, after its cell, and after the notebook, where these differ.

    A helper or constant that is set again further down may be a fix or an experiment. Only running tells which.
    """
    definition = notebook.answers[name]
    programs = [
        _Slice(notebook, definition, bare=True).program(name),
        _Slice(notebook, notebook.cells[definition.cell].statements[-1]).program(name),
        last_program(notebook, name),
    ]
    return list({tuple(program.statements): program for program in programs}.values())
