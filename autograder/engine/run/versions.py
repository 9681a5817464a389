"""Code that works on one version of Python or a library, and not on another.

In grading, an error of this kind is a doubt for a person to settle. In the self-check, on other versions than the
grader's, such code is refused although it works.
"""

import ast
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from traceback import walk_tb
from typing import Any

import numpy as np

from autograder.checks.plain_values import short_text
from autograder.common.messages import Message, Text, msg
from autograder.engine.extract.cells import Cell
from autograder.engine.run.namespace import Namespace
from autograder.engine.run.protocol import Job

# By the version of Python that brought them.
_NEW_IN_PYTHON = {
    (3, 12): {"batched", "binomialvariate", "override", "sumprod"},
    (3, 13): {"fma", "kde", "kde_random", "ReadOnly", "TypeIs"},
}
_NEW_NAMES = "|".join(sorted(set().union(*_NEW_IN_PYTHON.values())))
_TABLE = re.compile(r"\.values\b(?!\()|\.to_numpy\(|\b(DataFrame|Series)\b")
_TYPE_PARAMETERS = re.compile(r"\s*(type \w+.*=|(def|class) \w+\[)")


def _operands(cell: Cell, line: int) -> Iterator[ast.expr]:
    """What this line may have tried to use as one number."""
    for statement in cell.statements:
        for node in ast.walk(statement.node):
            if not (isinstance(node, ast.expr | ast.stmt) and node.lineno <= line <= (node.end_lineno or 0)):
                continue
            if isinstance(node, ast.Call):
                yield from node.args
            elif isinstance(node, ast.Assign | ast.AugAssign):
                yield node.value
            elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod):
                yield from getattr(node.right, "elts", [node.right])


def _had_one_element(error: BaseException, namespace: Namespace) -> bool:
    """The error is the same for a longer array or Series, which no version takes for a number."""
    frames = [
        (frame, line) for frame, line in walk_tb(error.__traceback__) if frame.f_code.co_filename in namespace.cells
    ]
    for frame, line in frames[-1:]:
        for operand in _operands(namespace.cells[frame.f_code.co_filename], line):
            with suppress(Exception):
                value = eval(compile(ast.Expression(operand), "", "eval"), frame.f_globals | dict(frame.f_locals))
                if value.ndim > 0 and value.size == 1:
                    return True
    return False


def _uses_a_table(_error: BaseException, namespace: Namespace) -> bool:
    return any(_TABLE.search(statement.text) for statement in namespace.program.statements if statement.cell)


def _was_a_position(error: BaseException, _namespace: Namespace) -> bool:
    """As in `row[0]`, where the Series `row` has names for labels."""
    calls = (frame.f_locals for frame, _ in walk_tb(error.__traceback__) if frame.f_code.co_name == "__getitem__")
    for call in calls:
        series: Any = call.get("self")
        key = call.get("key")
        if type(series).__name__ == "Series" and isinstance(key, int | np.integer):
            return series.index.dtype.kind not in "iuf" and -len(series) <= int(key) < len(series)
    return False


@dataclass(frozen=True)
class Change:
    # Found in the text of the error, or of its cause.
    error: str
    words: Message
    # For an error that has other causes too.
    applies: Callable[[BaseException, Namespace], bool] = lambda _error, _namespace: True


_CHANGES = (
    Change(
        "only 0-dimensional arrays can be converted",
        msg("NumPy 2.4 no longer takes an array of one element for a number. Use `.item()`."),
        _had_one_element,
    ),
    Change(
        r"real number, not '?Series",
        msg("pandas 3 no longer takes a Series of one element for a number. Use `.item()`."),
        _had_one_element,
    ),
    Change(
        r"^(np\.int\d+\()?-?\d",
        msg("From pandas 3 on, a number in a Series' brackets is a label, never a position. Use `.iloc`."),
        _was_a_position,
    ),
    Change(r"'numpy'.* 'in1d'|'in1d' from", msg("NumPy 2.4 no longer has `in1d`. Use `np.isin`.")),
    Change(r"'numpy'.* 'trapz'|'trapz' from", msg("NumPy 2.4 no longer has `trapz`. Use `np.trapezoid`.")),
    Change(r"np\.sum\(generator\)", msg("NumPy 2.4 no longer sums a generator. Use Python's `sum`.")),
    Change(
        r"'numpy(\.linalg)?'.* '(matvec|vecmat|row_stack|disp|linalg)'|'tostring'"
        r"|argument '(newshape|interpolation)'|truth value of an empty array",
        msg("Only some versions of NumPy 2 have this function or argument."),
    ),
    Change(
        r"(destination|array) is read-only",
        msg("From pandas 3 on, the array of a table cannot be written to. Use `.to_numpy(copy=True)`."),
        _uses_a_table,
    ),
    Change(
        r"Invalid value .* for dtype", msg("From pandas 3 on, a column of integers takes no fractions. Use `float`.")
    ),
    Change(
        r"'(DataFrame|Series|pandas)'.* '(applymap|backfill|pad|ravel|swapaxes|value_counts|view|bool|_append)'"
        r"|(fillna|groupby|replace)\(\) got an unexpected keyword argument '(method|axis)'"
        r"|(unique|factorize) requires a Series.* got (list|tuple)",
        msg("pandas 3 no longer has this function or argument."),
    ),
    Change(
        rf"'(math|itertools|random|statistics|typing)'.* '({_NEW_NAMES})'|'({_NEW_NAMES})' from"
        r"|'int' object has no attribute 'is_integer'",
        msg("Only later versions of Python have this function."),
    ),
)


def doubt_about_syntax(cell: Cell) -> Text:
    assert cell.syntax_error
    line = cell.line(cell.broken_line)
    is_nested_f_string = cell.syntax_error.msg.startswith("f-string") and re.search(r"""\{[^}]*\bf["']""", line)
    if sys.version_info < (3, 12) and (is_nested_f_string or _TYPE_PARAMETERS.match(line)):
        return msg("Python 3.12 and later may be able to read line {line}, `{code}`.", line=cell.broken_line, code=line)
    return ""


def doubt_about(error: BaseException, namespace: Namespace) -> Text:
    """What has changed between versions, if that may be all that is behind the error."""
    if isinstance(error, NameError) and error.name:
        if cell := namespace.notebook.broken_cell(error.name):
            return doubt_about_syntax(cell)
        causes = (cause for statement, cause in namespace.failures.items() if error.name in statement.binds)
        error = next(causes, error)
    text = ""
    with suppress(Exception):
        text = short_text(f"{error} {error.__cause__}")
    for change in _CHANGES:
        if re.search(change.error, text) and change.applies(error, namespace):
            return change.words
    return ""


class GradersVersions:
    """Notices what works here but would not in grading, and what did nothing here but works elsewhere."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._warned: Text = ""
        self.doubt: Text = ""
        if "pandas" in job.newer_in_grading:
            # pandas 2 can behave as pandas 3 does.
            os.environ["PANDAS_COPY_ON_WRITE"] = "1"
            if (pandas := sys.modules.get("pandas")) and pandas.__version__.startswith("2."):
                pandas.set_option("mode.copy_on_write", True)

    def watch(self, namespace: Namespace) -> None:
        """A library warns of what its later versions will refuse. Call this inside `warnings.catch_warnings`."""

        announcing = (DeprecationWarning, FutureWarning) if self.job.newer_in_grading else ()

        def note(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
            place = namespace.guard.here()
            if place and category.__name__ == "ChainedAssignmentError":
                self.doubt = self.doubt or msg(
                    "From pandas 3 on, {place} changes only a copy. Assign with `.loc`.", place=place.words
                )
            elif place and not self._warned and issubclass(category, announcing):
                self._warned = msg(
                    "It works here, but grading uses newer libraries, which may refuse {place}: {warning}",
                    place=place.words,
                    warning=short_text(str(message)).partition("\n")[0],
                )

        self._warned = self.doubt = ""
        warnings.showwarning = note
        warnings.filterwarnings("default", "A value is .*set on a copy")
        for category in announcing:
            warnings.filterwarnings("always", category=category, module="__main__")

    def objection(self, namespace: Namespace) -> Text:
        older = self.job.older_python_in_grading
        if older is None:
            return self._warned
        for statement in namespace.program.statements:
            if not _works_on(statement.text, older):
                return msg(
                    "It works here, but grading uses Python {version}, which lacks something that `{code}` uses.",
                    version=".".join(map(str, older)),
                    code=namespace.notebook.cells[statement.cell].line(statement.node.lineno),
                )
        return self._warned


def _works_on(source: str, version: tuple[int, int]) -> bool:
    try:
        nodes = list(ast.walk(ast.parse(source, feature_version=version)))
    except SyntaxError:
        return False
    taken = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    taken |= {node.name for node in nodes if isinstance(node, ast.alias)}
    return all(taken.isdisjoint(names) for since, names in _NEW_IN_PYTHON.items() if since > version)
