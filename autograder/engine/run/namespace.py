"""Runs an exercise's program to get its function, and explains what goes wrong in the student's terms."""

import builtins
import difflib
import io
import re
import traceback
from contextlib import nullcontext
from types import FrameType
from typing import Any

from autograder.checks.plain_values import short_text
from autograder.engine.extract.answers import NotebookCode
from autograder.engine.extract.programs import Program
from autograder.engine.extract.statements import Statement, cell_filename
from autograder.engine.rules import Libraries
from autograder.engine.run.deadline import TimeUp, deadline
from autograder.engine.run.libraries import LibraryGuard, Placeholder

# Enough to build any constant or table. A statement that takes longer is an experiment.
STATEMENT_CPU_SECONDS = 2

_RUNS_A_FILE = re.compile(r"^%(?:run|store)\b", re.MULTILINE)


class _Ignored:
    """IPython, as far as magics need it."""

    def __getattr__(self, name: str) -> Any:
        return _do_nothing


def _do_nothing(*args: Any, **kwargs: Any) -> None:
    pass


def _print(*args: Any, **kwargs: Any) -> None:
    # Nobody reads the output, and formatting arrays for it would use up the student's time.
    if isinstance(kwargs.get("file"), io.StringIO | io.TextIOWrapper):
        print(*args, **kwargs)


def _input(prompt: object = "") -> str:
    raise EOFError("nobody can type an answer to input() during a check")


def _exit(code: object = None) -> None:
    raise SystemExit(code)


_NOTEBOOK_BUILTINS = {
    "breakpoint": _do_nothing,
    "display": _do_nothing,
    "exit": _exit,
    "get_ipython": _Ignored,
    "input": _input,
    "print": _print,
    "quit": _exit,
}


class Namespace:
    def __init__(self, notebook: NotebookCode, program: Program, libraries: Libraries) -> None:
        self.notebook = notebook
        self.program = program
        self.cells = {cell_filename(cell.index): cell for cell in notebook.cells}
        self.guard = LibraryGuard(libraries, self._is_in_try_block)
        self.globals: dict[str, Any] = {
            "__name__": "__main__",
            "__builtins__": vars(builtins) | _NOTEBOOK_BUILTINS | {"__import__": self.guard.import_module},
        }
        self.failures: dict[Statement, BaseException] = {}
        self._functions: dict[str, Any] = {}

    def load(self) -> Any:
        """The answer, or whatever else its name holds."""
        for statement in self.program.statements:
            self._run(statement)
        # A cell that was moved may need a name from further down.
        for statement in [s for s, error in self.failures.items() if isinstance(error, NameError)]:
            del self.failures[statement]
            self._run(statement)
        self.guard.answering = True
        return self._functions.get(self.program.name)

    def _run(self, statement: Statement) -> None:
        try:
            with nullcontext() if statement.is_import or statement.is_definition else deadline(STATEMENT_CPU_SECONDS):
                exec(statement.code, self.globals)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            self.failures[statement] = error
        for name in statement.binds:
            value, owners = self.globals.get(name), self.program.owners.get(name, [])
            is_function = callable(value) and not isinstance(value, Placeholder)
            if name in self.globals and statement in (owners if is_function else owners[:1]):
                self._functions[name] = value
        self.globals.update(self._functions)

    def _is_in_try_block(self, frame: FrameType) -> bool:
        cell = self.cells.get(frame.f_code.co_filename)
        return cell is not None and cell.is_in_try_block(frame.f_lineno)

    def where(self, error: BaseException) -> tuple[str, str]:
        """The student's function in which `error` arose, and a phrase that points at its line."""
        frames = [(f.f_code, line) for f, line in traceback.walk_tb(error.__traceback__)]
        own = [(code, line or 0) for code, line in frames if code.co_filename in self.cells]
        if not own:
            return "", ""
        code, line = own[-1]
        function = short_text(code.co_qualname.partition(".")[0])
        cell = "its cell" if function.startswith("<") else f"the cell that defines `{function}`"
        return function, f" on line {line} of {cell}, `{self.cells[code.co_filename].line(line)[:160]}`"

    def explain(self, error: BaseException) -> str:
        if isinstance(error, TimeUp):
            return f"It ran too long{self.where(error)[1]}."
        text = short_text(str(error)).strip().rstrip(".")
        sentence = f"{short_text(type(error).__name__)}{self.where(error)[1]}{': ' if text else ''}{text}."
        if isinstance(error, NameError) and error.name and error.name.isidentifier():
            return f"{sentence} {self._why_undefined(error.name, error)}"
        if isinstance(error, TypeError) and not self.where(error)[0]:
            return f"{sentence} Keep the `def` line as it was given."
        return sentence

    def _why_undefined(self, name: str, raised: BaseException) -> str:
        if cell := self.notebook.broken_cell(name):
            return f"The cell that defines it has a syntax error. {cell.syntax_error}"
        for statement, error in self.failures.items():
            if name in statement.binds and not isinstance(error, NameError):
                return f"The statement that sets it failed. {self.explain(error)}"
        for statement in self.program.statements:
            if statement.star_import and not self.guard.allows(statement.star_import):
                return f"If it comes from `{statement.star_import}`: {self.guard.reason(statement.star_import)}"
        frames = traceback.walk_tb(raised.__traceback__)
        local_names = [n for frame, _ in frames if frame.f_code.co_filename in self.cells for n in frame.f_locals]
        if similar := difflib.get_close_matches(name, {*local_names, *self.notebook.binders} - {name}, 1, cutoff=0.75):
            return f"Did you mean `{similar[0]}`?"
        if any(_RUNS_A_FILE.search(cell.source) for cell in self.notebook.cells):
            return "If it comes from `%run` or `%store`, copy it into this notebook: no other file is graded."
        return "An answer can use its arguments, the set-up cell and your own cells, but not supplied cells' variables."
