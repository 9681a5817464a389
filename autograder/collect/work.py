"""Recognises a notebook's lesson by its content, and separates the student's work from what was supplied."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from autograder.collect.notebook import NotebookCell
from autograder.course.outline import Outline, Question, cell_digest

TEXT_STUB = "YOUR ANSWER HERE"
CODE_STUB = "# YOUR CODE HERE\n    raise NotImplementedError()"
# Several pages. The rest is usually an image pasted as text.
MAX_WRITTEN_CHARACTERS = 20_000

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


def _written_answer(cells: Sequence[NotebookCell], question: Question, outline: Outline) -> str | None:
    def is_own(cell: NotebookCell) -> bool:
        return not (
            cell_digest(cell.source) in outline.supplied
            or (cell.id != question.name and cell.id in outline.cell_ids)
            or any(other.prompt in cell.source for other in outline.questions)
        )

    parts: dict[int, str] = {}
    for index, cell in enumerate(cells):
        if question.prompt in cell.source:
            # The answer may have been typed into the question's cell, or merged with it.
            parts[index] = cell.source.partition(question.prompt)[2]
        elif cell.id == question.name:
            parts[index] = cell.source
        else:
            continue
        following = takewhile(lambda later: is_own(cells[later]), range(index + 1, min(index + 20, len(cells))))
        parts |= {later: cells[later].source for later in following}
    texts = dict.fromkeys(parts[index].replace(TEXT_STUB, "").strip() for index in sorted(parts))
    return "\n\n".join(filter(None, texts))[:MAX_WRITTEN_CHARACTERS] if parts else None


def own_code(sources: Iterable[str], outline: Outline) -> list[str]:
    return [source for source in sources if source.strip() and cell_digest(source) not in outline.supplied]


def separate_work(cells: Sequence[NotebookCell], outline: Outline) -> Work:
    # One stray key turns an answer cell into Markdown.
    turned = outline.exercises.keys() - {cell.id for cell in cells if cell.is_code}
    code = (cell.source for cell in cells if cell.is_code or cell.id in turned)
    written = {question.name: _written_answer(cells, question, outline) for question in outline.questions}
    own = own_code(code, outline)
    stubs = sum(source.count(CODE_STUB) for source in own)
    return Work(own, written, stubs >= max(len(own), len(outline.exercises)) and not any(written.values()))
