"""Checks a notebook's answers inside the student's own kernel."""

import os
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout

import numpy as np

from autograder.course.key import AnswerKey
from autograder.course.lesson import Lesson
from autograder.extract.answers import NotebookCode
from autograder.judge.verdict import assess
from autograder.record.model import ExerciseResult
from autograder.record.points import apply_points
from autograder.run.calls import run_task


@contextmanager
def _undisturbed_kernel() -> Iterator[None]:
    """Checking prints nothing, and leaves the student's random numbers where they were."""
    states = random.getstate(), np.random.get_state()
    with (
        open(os.devnull, "w", encoding="utf-8") as null,
        redirect_stdout(null),
        redirect_stderr(null),
    ):
        try:
            yield
        finally:
            random.setstate(states[0])
            np.random.set_state(states[1])


class Answers:
    """One version of a lesson's code: the kernel's or a saved notebook's."""

    def __init__(self, lesson: Lesson, code: list[str], *, is_history: bool = False) -> None:
        self.lesson = lesson
        self.code = code
        self.notebook = NotebookCode([lesson.outline.setup, *code], lesson.outline.exercises, is_history=is_history)

    def text(self, name: str) -> str:
        answer = self.notebook.answers.get(name)
        return self.notebook.program(name).text if answer and not answer.is_stub else ""

    def broken_draft(self, name: str) -> str:
        """The last cell to define `name`, if it has a syntax error."""
        broken, answer = self.notebook.broken_cell(name), self.notebook.answers.get(name)
        return broken.source if broken and (answer is None or broken.index > answer.cell) else ""

    def agrees_with(self, other: "Answers", name: str) -> bool:
        if not (self.text(name) and other.text(name)):
            return self.text(name) == other.text(name)
        return self.notebook.program(name).effective == other.notebook.program(name).effective

    def assess(self, name: str, key_for: Callable[[str], AnswerKey]) -> ExerciseResult:
        def run(names: list[str]) -> list[ExerciseResult]:
            keys = list(map(key_for, names))
            with _undisturbed_kernel():
                return assess(
                    self.lesson,
                    self.code,
                    keys,
                    lambda job: [run_task(self.notebook, t, job.libraries) for t in job.tasks],
                )

        [result] = run([name])
        if result.status in ("failed", "error") and name in self.notebook.answers:
            used = [other for other in self.lesson.exercises if other in self.notebook.program(name).owners]
            if len(used) > 1:
                result = run(used)[used.index(name)]
        apply_points(result, self.lesson)
        return result
