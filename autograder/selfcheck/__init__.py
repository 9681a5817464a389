"""The public checks, as students run them: in the notebook, from the command line, and under pytest."""

from typing import TYPE_CHECKING

from autograder.common.languages import ENGLISH, set_default_language

if TYPE_CHECKING:
    from autograder.selfcheck.in_notebook import OpenLesson


def open_lesson(name: str, language: str = ENGLISH) -> "OpenLesson":
    """What a notebook's set-up cell calls. `language` is that of the notebook's text."""
    from IPython import get_ipython

    from autograder.selfcheck import supplied_cells
    from autograder.selfcheck.in_notebook import OpenLesson

    set_default_language(language)
    opened = OpenLesson(name)
    if shell := get_ipython():
        supplied_cells.install(shell, opened._lesson.outline)
    return opened
