"""Scores from what the checks awarded, under the current settings."""

from autograder.course.lesson import Lesson
from autograder.engine.results import ExerciseResult


def apply_points(result: ExerciseResult, lesson: Lesson) -> None:
    """For a result that no ledger keeps. The ledger also knows of overrides."""
    is_void = result.name in lesson.course.settings.lesson(lesson.name).void
    # The grader's own fault is left out of the maximum too, so that it costs the student nothing.
    is_left_out = is_void or result.status == "grader_error"
    result.max_score = 0.0 if is_left_out else lesson.points(result.name, result.max_score)
    result.score = round(result.credit * result.max_score, 4)
