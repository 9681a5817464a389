"""Checks a notebook's answers inside the student's own kernel."""

import os
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout

import numpy as np

from autograder.course.lesson import Lesson
from autograder.course.points import apply_points
from autograder.engine.answer_key import AnswerKey
from autograder.engine.extract.answers import NotebookCode
from autograder.engine.extract.cells import rejoined
from autograder.engine.extract.programs import Program, last_program, readings
from autograder.engine.results import ExerciseResult
from autograder.engine.run.calls import run_task
from autograder.engine.run.protocol import Job, Reply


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
    """One version of a lesson's code: the kernel's history, or a saved notebook."""

    def __init__(self, lesson: Lesson, code: list[str], *, is_history: bool = False) -> None:
        self.lesson = lesson
        self.code = code
        self.is_history = is_history
        sources = [lesson.outline.setup, *code]
        self.notebook = NotebookCode(sources if is_history else rejoined(sources), lesson.outline.exercises)

    def programs(self, name: str) -> list[Program]:
        """Empty if the exercise is not attempted."""
        answer = self.notebook.answers.get(name)
        if answer is None or answer.is_stub:
            return []
        return [last_program(self.notebook, name)] if self.is_history else readings(self.notebook, name)

    def text(self, name: str) -> str:
        return "\n".join(text for program in self.programs(name) for text in program.texts)

    def agrees_with(self, other: "Answers", name: str) -> bool:
        # Cells may have been run twice or out of order.
        mine, theirs = ({frozenset(p.texts) for p in version.programs(name)} for version in (self, other))
        return mine == theirs or not mine.isdisjoint(theirs)

    def _run(self, job: Job) -> list[Reply]:
        with _undisturbed_kernel():
            return [run_task(self.notebook, task, job.libraries, is_history=self.is_history) for task in job.tasks]

    def assess(self, name: str, key_for: Callable[[str], AnswerKey]) -> ExerciseResult:
        [result] = self.lesson.assess(self.code, [key_for(name)], self._run)
        used = [other for other in self.lesson.exercises if any(other in p.owners for p in self.programs(name))]
        # Only with the earlier answers' results can feedback say which to fix first.
        if result.status in ("failed", "error") and len(used) > 1:
            result = self.lesson.assess(self.code, list(map(key_for, used)), self._run)[used.index(name)]
        apply_points(result, self.lesson)
        return result
