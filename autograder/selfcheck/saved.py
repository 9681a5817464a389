"""The public checks on saved notebooks, run in a separate process exactly as grading runs them."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from autograder.common.text import count, one_line
from autograder.course.folder import Course
from autograder.course.notebook import Unreadable
from autograder.course.points import apply_points
from autograder.course.student_cells import recognise_cells, separate_work
from autograder.course.written_answers import ELSEWHERE
from autograder.engine.feedback_text import describe_results, quoted
from autograder.engine.results import ExerciseResult
from autograder.engine.run.launch import Launcher, new_launcher
from autograder.engine.run.supervisor import run_job
from autograder.selfcheck.public import courses_for, read_notebook, with_live_cases


@dataclass
class CheckedNotebook:
    path: Path
    lesson: str = ""
    results: list[ExerciseResult] = field(default_factory=list)
    unanswered: list[str] = field(default_factory=list)
    # Why it could not be checked.
    problem: str = ""
    skipped: bool = False

    @property
    def failures(self) -> list[ExerciseResult]:
        return [] if self.skipped else [r for r in self.results if r.status != "passed" and not r.voided]

    @property
    def exit_code(self) -> int:
        if self.problem or any(result.status == "grader_error" for result in self.results):
            return 2
        return int(bool(self.failures))

    def describe(self) -> str:
        where = one_line(str(self.path)).replace("##[", "## [")
        if self.problem:
            return f"Could not check {where}\n{quoted(self.problem)}"
        if self.skipped:
            return f"{'Not started' if self.lesson else 'Not a lesson'}: {where}"
        passed = sum(result.status == "passed" for result in self.results)
        lines = [f"Checked {where} as {self.lesson}", describe_results(self.results)]
        lines.append(f"{passed} of {count(len(self.results), 'exercise')} passed.")
        if self.unanswered:
            lines.append(f"Written questions still to answer: {', '.join(self.unanswered)}.")
        return "\n".join(lines)


def _expand(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        inside = path.rglob("*.ipynb") if path.is_dir() else []
        visible = [found for found in inside if not any(part.startswith(".") for part in found.relative_to(path).parts)]
        yield from sorted(visible) or [path]


def check_notebooks(paths: Sequence[Path], *, skip_unstarted: bool = False) -> Iterator[CheckedNotebook]:
    launchers: dict[Path, Launcher] = {}
    with ExitStack() as stack:

        def launcher_for(course: Course) -> Launcher:
            if course.root not in launchers:
                launcher = new_launcher(course.settings, [course.root], preload=False)
                launchers[course.root] = stack.enter_context(closing(launcher))
            return launchers[course.root]

        def check(path: Path) -> CheckedNotebook:
            cells = read_notebook(path)
            for course in courses_for(Path.cwd(), path.resolve().parent):
                if outline := recognise_cells(cells, [lesson.outline for lesson in course.lessons.values()]):
                    break
            else:
                raise Unreadable("It is none of this course's lessons. If it is a new one, get the newest handout.")
            lesson, launcher = course.lessons[outline.name], launcher_for(course)
            work = separate_work(cells, outline)
            keys = [with_live_cases(lesson.public_key(name), work.code) for name in outline.exercises]
            results = lesson.assess(work.code, keys, partial(run_job, launcher))
            for result in results:
                apply_points(result, lesson)
            unstarted = all(result.status == "not_attempted" and not result.answer for result in results)
            unanswered = [name for name, answer in work.written.items() if not answer or answer.startswith(ELSEWHERE)]
            return CheckedNotebook(path, lesson.name, results, unanswered, skipped=skip_unstarted and unstarted)

        for path in _expand(paths):
            try:
                yield check(path)
            except Unreadable as error:
                # A student's own scratch notebook in the folder is no reason to fail.
                is_scratch = path not in paths and path.stem != path.parent.name
                yield CheckedNotebook(path, skipped=True) if is_scratch else CheckedNotebook(path, problem=str(error))
            except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
                yield CheckedNotebook(path, problem="It holds no notebook." if path.is_dir() else f"{error.strerror}.")
