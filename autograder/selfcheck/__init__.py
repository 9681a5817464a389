"""The public checks, as students run them: in the notebook, from the command line, and under pytest."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from autograder.selfcheck.in_notebook import OpenLesson


def open_lesson(name: str) -> "OpenLesson":
    from autograder.selfcheck.in_notebook import OpenLesson

    return OpenLesson(name)
