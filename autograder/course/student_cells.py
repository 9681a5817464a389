"""Recognises a notebook's lesson by its content, and separates the student's work from what was supplied."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from autograder.course.notebook import NotebookCell
from autograder.course.outline import Outline, cell_digest
from autograder.course.written_answers import with_stray_text, written_answers

CODE_STUB = "# YOUR CODE HERE\n    raise NotImplementedError()"

# Two patterns, because each is quick only while it starts with plain text.
_DEFINED_NAMES = (re.compile(r"def\s+(\w+)"), re.compile(r"\n(\w+) *= *lambda"))


@dataclass(frozen=True)
class Work:
    code: list[str]
    # None where no trace of the question is left; empty where it was left blank.
    written: dict[str, str | None]
    is_untouched: bool


def recognise(text: str, outlines: Iterable[Outline], digests: Iterable[str] = ()) -> Outline | None:
    """The lesson with the most of its exercises and supplied cells here."""
    defined = {name for pattern in _DEFINED_NAMES for name in pattern.findall(f"\n{text}")}
    digests = set(digests)
    outlines = list(outlines)

    def evidence(outline: Outline) -> int:
        shared = set().union(*(other.supplied for other in outlines if other is not outline))
        return 3 * len(defined & outline.exercises.keys()) + len(digests.intersection(outline.supplied) - shared)

    best = max(outlines, key=evidence)
    return best if evidence(best) else None


def recognise_cells(cells: Sequence[NotebookCell], outlines: Iterable[Outline]) -> Outline | None:
    code = "\n".join(cell.source for cell in cells if cell.is_code)
    return recognise(code, outlines, (cell_digest(cell.source) for cell in cells))


def lessons_in(cells: Sequence[NotebookCell], outlines: Collection[Outline]) -> list[Outline]:
    """The notebook's lesson, and any other that was pasted into it. A copied function or two is not a lesson."""
    best, digests = recognise_cells(cells, outlines), {cell_digest(cell.source) for cell in cells}
    return [o for o in outlines if o is best or len(digests.intersection(o.supplied)) > len(o.supplied) / 2]


def own_code(sources: Iterable[str], outline: Outline) -> list[str]:
    return [source for source in sources if source.strip() and cell_digest(source) not in outline.supplied]


def separate_work(cells: Sequence[NotebookCell], outline: Outline) -> Work:
    # One stray key turns an answer cell into Markdown.
    turned = outline.exercises.keys() - {cell.id for cell in cells if cell.is_code}
    code = (cell.source for cell in cells if cell.is_code or cell.id in turned)
    written, stray = written_answers(cells, outline)
    own = own_code(code, outline)
    stubs = sum(source.count(CODE_STUB) for source in own)
    is_untouched = stubs >= max(len(own), len(outline.exercises)) and not any(written.values())
    return Work(own, with_stray_text(written, stray), is_untouched)
