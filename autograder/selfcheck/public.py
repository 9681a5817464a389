"""What every self-check shares: which course applies, and which cases."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from autograder.common.files import digest
from autograder.course.drawing import draw
from autograder.course.folder import Course
from autograder.course.notebook import MAX_NOTEBOOK_BYTES, NotebookCell, read_cells, too_large
from autograder.engine.answer_key import AnswerKey

# Few, so that the check answers at once. The recorded cases do most of the work.
LIVE_CASES, LIVE_SOLVER_CASES = 8, 2


def courses_for(*folders: Path) -> Iterator[Course]:
    """A handout's folder comes before the installed copy, since it may have newer lessons."""
    yield from filter(None, map(Course.nearest, folders))
    yield Course.shipped()


def with_live_cases(key: AnswerKey, code: Sequence[str]) -> AnswerKey:
    """New cases after every edit, but the same verdict for the same code."""
    count = LIVE_SOLVER_CASES if key.exercise.solver else LIVE_CASES
    return key.with_live_cases(draw(key.exercise, digest(*code), count))


def read_notebook(path: Path) -> list[NotebookCell]:
    if path.stat().st_size > MAX_NOTEBOOK_BYTES:
        raise too_large(MAX_NOTEBOOK_BYTES)
    return read_cells(path.read_bytes())
