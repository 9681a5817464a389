"""Finds the answers to the written questions, wherever the student typed them."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from autograder.course.notebook import NotebookCell
from autograder.course.outline import Outline, Question, cell_digest

TEXT_STUB = "YOUR ANSWER HERE"
# Several pages. The rest is usually an image pasted as text.
MAX_WRITTEN_CHARACTERS = 20_000
MAX_WRITTEN_CELLS = 20
# Enough of a question to know its cell after the student has typed into the middle of it.
OPENING_CHARACTERS = 40
ELSEWHERE = "[The answer's cell is blank. This was written elsewhere in the notebook:]"
OTHER_NOTEBOOK = "[From another notebook that was handed in:]"


def _joined(sources: Iterable[str]) -> str:
    texts = dict.fromkeys(source.replace(TEXT_STUB, "").strip() for source in sources)
    return "\n\n".join(filter(None, texts))[:MAX_WRITTEN_CHARACTERS]


def _parts(cells: Sequence[NotebookCell], question: Question, outline: Outline) -> dict[int, str]:
    """By the cell's position."""

    def is_own(cell: NotebookCell) -> bool:
        return not (
            cell_digest(cell.source) in outline.supplied
            or (cell.id != question.name and cell.id in outline.cell_ids)
            or any(other.prompt[:OPENING_CHARACTERS] in cell.source for other in outline.questions)
        )

    parts: dict[int, str] = {}
    for index, cell in enumerate(cells):
        if question.prompt in cell.source:
            # The answer may have been typed into the question's cell, or merged with it.
            parts[index] = cell.source.partition(question.prompt)[2]
        elif cell.id == question.name or (
            question.prompt[:OPENING_CHARACTERS] in cell.source and cell_digest(cell.source) not in outline.supplied
        ):
            parts[index] = cell.source
        else:
            continue
        nearby = range(index + 1, min(index + MAX_WRITTEN_CELLS, len(cells)))
        parts |= {later: cells[later].source for later in takewhile(lambda at: is_own(cells[at]), nearby)}
    return parts


def written_answers(cells: Sequence[NotebookCell], outline: Outline) -> tuple[dict[str, str | None], str]:
    """Each question's answer, and the student's text that is beside none of the questions."""
    found = {question.name: _parts(cells, question, outline) for question in outline.questions}
    answers = {name: _joined(map(parts.__getitem__, sorted(parts))) if parts else None for name, parts in found.items()}
    stray = (
        cell.source
        for index, cell in enumerate(cells)
        if not (cell.is_code or cell.id in outline.exercises or cell_digest(cell.source) in outline.supplied)
        and not any(parts.get(index, "").strip() for parts in found.values())
    )
    return answers, _joined(stray)


def with_stray_text(answers: dict[str, str | None], stray: str) -> dict[str, str | None]:
    """Only a human can tell notes from an answer in the wrong place, so neither may count as left blank."""
    return {name: f"{ELSEWHERE}\n{stray}" if stray and not answer else answer for name, answer in answers.items()}


def combined(answers: Sequence[str | None]) -> str | None:
    """One question's answers from several notebooks. The checks cannot say which is the best, so all are shown."""
    texts = list(dict.fromkeys(filter(None, answers)))
    whole = [text for text in texts if not any(text != other and text in other for other in texts)]
    return f"\n\n{OTHER_NOTEBOOK}\n".join(whole) or answers[0]
