"""Whether a lesson has been graded. An upgrade could change its grades, so in doubt it has."""

from collections.abc import Sequence
from pathlib import Path

from autograder.course.master import MasterLesson

# Results folders inside the course, and where stock nbgrader keeps graded work.
_PLACES = ("*/results/*/{}.json", "*/*/results/*/{}.json", "autograded/*/{}")
_DEMO_FOLDER = "demo"


def has_results(lesson: MasterLesson, folders: Sequence[Path], *, is_older: bool) -> bool:
    """Release 0.1.0 left no note of grading. But it drew hidden cases for each lesson that it graded."""
    if lesson.was_graded or (is_older and lesson.has_hidden_cases):
        return True
    root = lesson.course.root
    inside = (path.relative_to(root) for place in _PLACES for path in root.glob(place.format(lesson.name)))
    given = (path for folder in folders for path in folder.glob(f"results/*/{lesson.name}.json"))
    return any(path.parts[0] != _DEMO_FOLDER for path in inside) or any(given)
