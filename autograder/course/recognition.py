"""Tells which lesson a notebook is, by what is in it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from autograder.course.notebook import NotebookCell
from autograder.course.outline import Outline

# An exercise counts for more than a supplied cell, since the answers are what is graded.
EXERCISE_WEIGHT = 3
# One cell, such as `import numpy as np`, may be in any notebook.
MIN_SUPPLIED_CELLS = 2

# Several patterns, because each is quick only while it starts with plain text.
_DEFINED = [re.compile(pattern) for pattern in (r"def\s+(\w+)", r"class\s+(\w+)", r"\n(\w+) *= *lambda")]
_INDENTED = re.compile(r"\n[ \t]+def\s+(\w+)\s*\(\s*self\b")
# The quote is escaped in a notebook whose JSON could not be read.
_OPENED = re.compile(r"""open_lesson\(\s*\\?["']([^"'\\]+)""")


@dataclass(frozen=True)
class Recognised:
    outline: Outline
    # Other courses have a `predict` too, so a name or two in common proves nothing.
    is_certain: bool


def defined_names(code: str) -> set[str]:
    """Of functions and classes, but not methods. The code may be broken."""
    code = _INDENTED.sub("", f"\n{code}")
    return {name for pattern in _DEFINED for name in pattern.findall(code)}


def supplied_digests(outline: Outline) -> set[str]:
    return {*outline.supplied, *outline.wordings.supplied}


class Recogniser:
    def __init__(self, outlines: Iterable[Outline]) -> None:
        self._outlines = list(outlines)
        supplied = {outline.name: supplied_digests(outline) for outline in self._outlines}
        lessons_with = Counter(digest for digests in supplied.values() for digest in digests)
        self._only_in = {name: {d for d in digests if lessons_with[d] == 1} for name, digests in supplied.items()}

    def lesson_of(self, code: str, digests: Iterable[str] = ()) -> Recognised | None:
        """The lesson with the most of its exercises and supplied cells here."""
        defined, opened, digests = defined_names(code), set(_OPENED.findall(code)), set(digests)
        best, most = None, 0
        for outline in self._outlines:
            exercises = len(defined & outline.exercises.keys())
            cells = len(digests & self._only_in[outline.name])
            is_opened = outline.name in opened
            evidence = EXERCISE_WEIGHT * exercises + cells + is_opened
            if evidence > most:
                is_certain = is_opened or cells >= MIN_SUPPLIED_CELLS or exercises > len(outline.exercises) / 2
                best, most = Recognised(outline, is_certain), evidence
        return best

    def lessons_in(self, cells: Sequence[NotebookCell]) -> list[Recognised]:
        """The notebook's lesson, and any other that was pasted into it. A copied function or two is not a lesson."""
        digests = {cell.digest for cell in cells}
        best = self.lesson_of("\n".join(cell.source for cell in cells if cell.is_code), digests)
        if best is None:
            return []
        others = (outline for outline in self._outlines if outline is not best.outline)
        pasted = [o for o in others if len(digests & self._only_in[o.name]) > len(o.supplied) / 2]
        return [best, *(Recognised(outline, True) for outline in pasted)]
