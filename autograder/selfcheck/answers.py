"""Checks a notebook's answers inside the student's own kernel."""

from collections.abc import Callable
from functools import cache

from autograder.course.lesson import Lesson
from autograder.course.points import apply_points
from autograder.engine.answer_key import AnswerKey
from autograder.engine.extract.answers import NotebookCode
from autograder.engine.extract.programs import Program, Reading, program_for
from autograder.engine.results import ExerciseResult
from autograder.engine.run.launch import new_launcher
from autograder.engine.run.protocol import Job, Reply
from autograder.engine.run.supervisor import run_job


@cache
def _launcher(course):  # type: ignore  # TRANSITION
    return new_launcher(course.settings, [course.root], preload=False)


class Answers:
    """One version of a lesson's code: the kernel's history, or a saved notebook."""

    def __init__(self, lesson: Lesson, code: list[str], *, is_history: bool = False) -> None:
        self.lesson = lesson
        self.code = code
        self.is_history = is_history
        sources = [lesson.outline.setup, *code]
        self.notebook = NotebookCode(sources, lesson.outline.exercises, is_history=is_history)

    def programs(self, name: str) -> list[Program]:
        """Empty if the exercise is not attempted."""
        answer = self.notebook.answer(name)
        if answer is None or answer.is_stub:
            return []
        return [program_for(self.notebook, name, reading) for reading in list(Reading)[:3]]

    def text(self, name: str) -> str:
        return "\n".join(program.digest for program in self.programs(name))

    def agrees_with(self, other: "Answers", name: str) -> bool:
        # Cells may have been run twice or out of order.
        mine, theirs = ({p.digest for p in version.programs(name)} for version in (self, other))
        return mine == theirs or not mine.isdisjoint(theirs)

    def _run(self, job: Job) -> list[Reply]:
        job.is_history = self.is_history
        return run_job(_launcher(self.lesson.course), job)

    def assess(self, name: str, key_for: Callable[[str], AnswerKey]) -> ExerciseResult:
        [result] = self.lesson.assess(self.code, [key_for(name)], self._run)
        used = [other for other in self.lesson.exercises if any(other in p.answers for p in self.programs(name))]
        # Only with the earlier answers' results can feedback say which to fix first.
        if result.status in ("failed", "error") and len(used) > 1:
            result = self.lesson.assess(self.code, list(map(key_for, used)), self._run)[used.index(name)]
        apply_points(result, self.lesson)
        return result
