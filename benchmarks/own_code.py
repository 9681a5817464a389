"""The CPU time of the students' own functions: the floor under any grader."""

import time
import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from autograder.course.master import MasterLesson
from autograder.course.notebook import read_cells
from autograder.course.student_cells import separate_work
from autograder.engine.run.loading import load_answer


def cpu_seconds_each(lesson: MasterLesson, notebooks: Sequence[Path], seed: str) -> float:
    """Counts the calls alone, in this warm process, on the cases that grading uses."""
    keys = [lesson.key(name, seed) for name in lesson.exercises]
    total = 0.0
    for index, path in enumerate([notebooks[0], *notebooks]):
        work = separate_work(read_cells(path.read_bytes()), lesson.outline)
        cells = [lesson.outline.setup, *work.code]
        for key in keys:
            function = load_answer(cells, list(lesson.exercises), key.exercise.name, lesson.course.settings.libraries)
            calls = [
                [value.copy() if isinstance(value, np.ndarray) else value for value in arguments.values()]
                for case in key.cases
                for arguments in case.calls
            ]
            with warnings.catch_warnings(action="ignore"):
                start = time.thread_time()
                for arguments in calls:
                    with suppress(Exception):
                        function(*arguments)
                # The first notebook is run twice: once to import what it needs.
                total += (time.thread_time() - start) * bool(index)
    return total / len(notebooks)
