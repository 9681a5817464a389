"""`%%supplied` runs a lesson's own cell apart from the student's names.

A student may call a helper `score`, and so may an experiment. Each keeps its own:

    def score(x): ...    # the student's cell

    %%supplied
    score = 0.9          # later supplied cells see 0.9, and the student's cells still see their function
    X_train = ...        # the student has no X_train, so this one is lent to them to look at
"""

import ast
import builtins
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from IPython.core.magic import Magics, cell_magic, magics_class

from autograder.course.outline import Outline

_UNBOUND = object()


@magics_class
class SuppliedCells(Magics):
    shell: InteractiveShell

    def __init__(self, shell: InteractiveShell, outline: Outline) -> None:
        super().__init__(shell)
        self.outline = outline
        # The globals of the supplied cells. Beside their own names, they hold a copy of the student's.
        self.namespace: dict[str, Any] = {}
        self.own_names: set[str] = set()

    def keep_setup_names(self, _result: object) -> None:
        """Runs once, after the set-up cell, so that a student's `plots = []` breaks no plot."""
        self.shell.events.unregister("post_run_cell", self.keep_setup_names)
        for name in compile(self.outline.setup, "<set-up>", "exec").co_names:
            if name in self.shell.user_ns:
                self.own_names.add(name)
                self.namespace[name] = self.shell.user_ns[name]

    @cell_magic
    def supplied(self, _line: str, cell: str) -> Any:
        """Runs this cell of the lesson without overwriting any name of yours."""
        __tracebackhide__ = "__ipython_bottom__"
        self._copy_students_names()
        before = dict(self.namespace)
        try:
            statements, last_value = self._compiled(cell)
            exec(statements, self.namespace)
            return eval(last_value, self.namespace)
        finally:
            self._lend_new_names(before)

    def _compiled(self, cell: str) -> tuple[Any, Any]:
        # The first line stands for the magic's, so that a traceback counts lines as the editor does.
        source = f"# %%supplied\n{self.shell.transform_cell(cell)}"
        filename = self.shell.compile.cache(source, self.shell.execution_count)
        module = ast.parse(source, filename)
        last_value = ast.parse("None", mode="eval")
        if module.body and isinstance(last := module.body[-1], ast.Expr):
            module.body.pop()
            last_value.body = last.value
        return compile(module, filename, "exec"), compile(last_value, filename, "eval")

    def _copy_students_names(self) -> None:
        for name in self.namespace.keys() - self.own_names:
            del self.namespace[name]
        for name, value in self.shell.user_ns.items():
            # After the student's `sum = 0`, the lesson still needs the built-in.
            hides_a_builtin = hasattr(builtins, name) and not name.startswith("__")
            if name in self.outline.exercises or not (name in self.own_names or hides_a_builtin):
                self.namespace[name] = value

    def _lend_new_names(self, before: dict[str, Any]) -> None:
        students = self.shell.user_ns
        for name, value in self.namespace.items():
            if before.get(name, _UNBOUND) is value:
                continue
            is_lent = name in self.own_names and students.get(name, _UNBOUND) is before.get(name)
            if name in self.outline.exercises or name not in students or is_lent:
                students[name] = value
            self.own_names.add(name)


def install(shell: InteractiveShell, outline: Outline) -> None:
    """Running the set-up cell again keeps what the supplied cells have made."""
    magics = shell.magics_manager.registry.get(SuppliedCells.__name__) or SuppliedCells(shell, outline)
    magics.outline = outline
    shell.register_magics(magics)
    shell.events.register("post_run_cell", magics.keep_setup_names)
