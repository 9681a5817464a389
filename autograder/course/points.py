"""Scores from what the checks and the marker awarded, under the current settings."""

from autograder.course.lesson import Lesson
from autograder.engine.results import ExerciseResult, Item


def apply_points(item: Item, lesson: Lesson) -> None:
    points = lesson.points(item.name, item.max_score)
    fraction = item.marked_fraction
    if isinstance(item, ExerciseResult) and fraction is None:
        fraction = item.credit
        # The grader's own fault is left out of the maximum too, so that it costs the student nothing.
        points = 0.0 if item.status == "grader_error" else points
    item.voided = item.name in lesson.course.settings.lesson(lesson.name).void
    item.max_score = 0.0 if item.voided else points
    item.score = round((fraction or 0) * item.max_score, 4)
