"""The CPU time of the students' own functions: the floor under any grader."""

import time
import warnings
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from autograder.checks.fresh_values import fresh
from autograder.course.master import MasterLesson
from autograder.course.notebook import read_cells
from autograder.course.student_cells import separate_work
from autograder.engine.answer_key import AnswerKey
from autograder.engine.run.loading import load_answer


def _cpu_seconds(lesson: MasterLesson, cells: list[str], key: AnswerKey) -> float:
    exercise, libraries = key.exercise, lesson.course.settings.libraries
    answer = load_answer(cells, lesson.exercises, exercise.name, libraries, exercise.allows)
    if exercise.driver:
        answer = partial(fresh(exercise.driver), answer)
    calls = [list(map(fresh, arguments.values())) for case in key.cases for arguments in case.calls]
    with warnings.catch_warnings(action="ignore"):
        start = time.thread_time()
        for arguments in calls:
            with suppress(Exception):
                answer(*arguments)
        return time.thread_time() - start


def cpu_seconds_each(lesson: MasterLesson, notebooks: Sequence[Path], seed: str) -> float:
    """Counts the calls alone, in this warm process, on the cases that grading uses."""
    keys = [lesson.key(name, seed) for name in lesson.exercises]
    seconds = []
    # The first notebook is run twice: once to import what it needs.
    for path in [notebooks[0], *notebooks]:
        work = separate_work(read_cells(path.read_bytes()), lesson.outline)
        seconds.append(sum(_cpu_seconds(lesson, [lesson.outline.setup, *work.code], key) for key in keys))
    return sum(seconds[1:]) / len(notebooks)
