"""Parses a code cell as IPython would, and explains one that does not parse."""

import ast
import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from autograder.engine.extract.statements import Statement

# Cell magics whose body is the student's Python. Others hold shell, HTML or code that is switched off.
_PYTHON_CELL_MAGIC = re.compile(r"^[ \t]*%%(?:time|timeit|capture|prun|debug)\b.*", re.MULTILINE)
_TIMED_STATEMENT = re.compile(r"^([ \t]*(?:[\w, ]+=[ \t]*)?)%time[ \t]+", re.MULTILINE)
_PYLAB = re.compile(r"^%pylab\b(?!.*--no-import-all).*", re.MULTILINE)
_PYLAB_IMPORTS = "import numpy; from numpy.random import *; from numpy.linalg import *; from numpy import *"
_STARTS_INDENTED = re.compile(r"(?:[ \t]*(?:#.*)?\n)*[ \t]+[^\s#]")
MAX_PIECES = 6

_LOOKALIKES = {
    "\u3000": "a full-width space (U+3000), which comes from Japanese input. Type an ordinary space",
    "\u00a0": "a non-breaking space (U+00A0), which comes with code pasted from the web. Type an ordinary space",
    "\u200b\ufeff": "an invisible character, which comes with pasted code. Type the line again",
    "‘’“”": "curly quotes, which come with pasted code. Type straight quotes",
    "−–—": "a typographic minus sign or dash. Type an ordinary hyphen",
    "".join(map(chr, range(0xFF01, 0xFF5F))) + "、。「」": (
        "a full-width character, which comes from Japanese input. Type its half-width form"
    ),
}


@dataclass(frozen=True, eq=False)
class Cell:
    index: int
    source: str
    statements: list[Statement]
    syntax_error: str = ""

    def line(self, number: int) -> str:
        lines = self.source.split("\n")
        return lines[number - 1].strip() if 0 < number <= len(lines) else ""

    def seems_to_bind(self, name: str) -> bool:
        """For a cell that does not parse."""
        return bool(re.search(rf"\b(def|class|import|as)\s+{name}\b|^{name}\s*=", self.source, re.MULTILINE))

    def is_in_try_block(self, line: int) -> bool:
        return any(
            isinstance(node, ast.Try) and node.lineno < line <= (node.body[-1].end_lineno or 0)
            for statement in self.statements
            for node in ast.walk(statement.node)
        )


def _without_magics(source: str) -> str:
    from IPython.core.inputtransformer2 import TransformerManager

    source = _TIMED_STATEMENT.sub(r"\1", _PYTHON_CELL_MAGIC.sub("", _PYLAB.sub(_PYLAB_IMPORTS, source)))
    # IPython drops leading blank lines. Putting them back keeps the student's line numbers.
    blank_lines = source[: len(source) - len(source.lstrip())].count("\n")
    return "\n" * blank_lines + TransformerManager().transform_cell(source)


def _explain(error: SyntaxError, source: str) -> str:
    lines = source.split("\n")
    number = min(max(error.lineno or 1, 1), len(lines))
    line = lines[number - 1]
    cause = error.msg
    invalid = re.search(r"U\+([0-9A-F]+)", cause)
    # A string that is closed by a curly quote looks unfinished.
    suspects = chr(int(invalid[1], 16)) if invalid else re.sub("[^’”]", "", line) * ("unterminated" in cause)
    for characters, description in _LOOKALIKES.items():
        if any(character in characters for character in suspects):
            cause = f"it has {description}"
            break
    return f"Python cannot read line {number} of the cell, `{line.strip()[:160]}`: {cause.rstrip('.')}."


def _unwrapped(node: ast.stmt) -> list[ast.stmt]:
    """In a notebook this test is always true, and what it guards is as mixed as any cell."""
    return node.body if isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'" else [node]


def _statements(index: int, python: str) -> list[Statement]:
    return [Statement(index, inner) for node in ast.parse(python).body for inner in _unwrapped(node)]


@lru_cache(maxsize=4096)
def parse_cell(index: int, source: str) -> Cell:
    with warnings.catch_warnings(action="ignore"):
        try:
            try:
                return Cell(index, source, _statements(index, source))
            except SyntaxError:
                return Cell(index, source, _statements(index, _without_magics(source)))
        except SyntaxError as error:
            return Cell(index, source, [], _explain(error, source))
        except (ValueError, RecursionError, MemoryError, RuntimeError) as error:
            return Cell(index, source, [], f"Python cannot read the cell: {error or 'it is nested too deeply'}.")


def _breaks_off(cell: Cell) -> bool:
    work = cell.statements[-1].work if cell.statements else []
    ends_in_function = bool(cell.statements) and isinstance(cell.statements[-1].node, ast.FunctionDef)
    return bool(cell.syntax_error) or (ends_in_function and not (work and isinstance(work[-1], ast.Return)))


def rejoined(sources: Sequence[str]) -> list[str]:
    """Puts a function that was split over cells back into its first. The others stay, empty, to keep their numbers."""
    sources = list(sources)
    for first in range(1, len(sources)):
        pieces = list(takewhile(_STARTS_INDENTED.match, sources[first + 1 : first + MAX_PIECES]))
        if not (pieces and _breaks_off(parse_cell(first, sources[first]))):
            continue
        for last in range(first + len(pieces), first, -1):
            # A piece that Python can read alone may be a cell of its own.
            is_fragment = (
                parse_cell(last, sources[last]).syntax_error or not parse_cell(first, sources[first]).statements
            )
            whole = "\n".join(sources[first : last + 1])
            if is_fragment and not parse_cell(first, whole).syntax_error:
                sources[first : last + 1] = [whole, *[""] * (last - first)]
                break
    return sources
