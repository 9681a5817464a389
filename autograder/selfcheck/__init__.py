"""The public checks, as students run them: in the notebook, from the command line, and under pytest."""

from typing import TYPE_CHECKING

from autograder.common.languages import ENGLISH, set_default_language
from autograder.common.messages import msg

if TYPE_CHECKING:
    from autograder.selfcheck.in_notebook import OpenLesson


def _use_a_font_for_the_language() -> None:
    """The catalogue names the font. Matplotlib's own has no Japanese, so one that does installs with the handout."""
    import matplotlib
    import matplotlib_fontja  # noqa: F401

    default = msg("DejaVu Sans")
    # Beside a formula Matplotlib uses the first font alone, so the language's comes first.
    matplotlib.rcParams["font.family"] = [str(default), default.template]


def open_lesson(name: str, language: str = ENGLISH) -> "OpenLesson":
    """What a notebook's set-up cell calls. `language` is that of the notebook's text."""
    from IPython import get_ipython

    from autograder.selfcheck import supplied_cells
    from autograder.selfcheck.in_notebook import OpenLesson

    set_default_language(language)
    if language != ENGLISH:
        _use_a_font_for_the_language()
    opened = OpenLesson(name)
    if shell := get_ipython():
        supplied_cells.install(shell, opened.outline)
    return opened
