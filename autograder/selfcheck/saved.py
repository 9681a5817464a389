"""The public checks on saved notebooks: `svmlab check`, and the handout's pytest."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from autograder.common.languages import speaking
from autograder.common.messages import Text, listed, msg
from autograder.common.text import one_line
from autograder.course.notebook import Unreadable
from autograder.course.student_cells import recognise_cells, separate_work
from autograder.engine.feedback_text import describe_results, quoted
from autograder.engine.results import ExerciseResult
from autograder.engine.run.notebook_faults import other_versions
from autograder.selfcheck.checker import Checker, is_done
from autograder.selfcheck.launchers import Launchers
from autograder.selfcheck.public import courses_for, read_notebook
from autograder.selfcheck.saved_copy import SavedCopy
from autograder.selfcheck.standing import tally

# Importing pandas and SciPy up front pays off from about this many notebooks.
PRELOAD_FROM = 4


@dataclass
class CheckedNotebook:
    path: Path
    lesson: str = ""
    language: str = ""
    results: list[ExerciseResult] = field(default_factory=list)
    # Exercises that the instructor does not count.
    voided: list[str] = field(default_factory=list)
    # Questions that only grading can mark.
    secret: list[str] = field(default_factory=list)
    unanswered: list[str] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)
    # Why it could not be checked.
    problem: Text = ""
    skipped: bool = False

    @property
    def failures(self) -> list[ExerciseResult]:
        return [] if self.skipped else [r for r in self.results if not is_done(r) and r.name not in self.voided]

    @property
    def exit_code(self) -> int:
        if self.problem or any(result.status == "grader_error" for result in self.results):
            return 2
        return int(bool(self.failures))

    def describe(self) -> str:
        with speaking(self.language):
            return "\n".join(map(str, self._lines()))

    def _lines(self) -> Iterator[Text]:
        path = one_line(str(self.path)).replace("##[", "## [")
        if self.problem:
            yield msg("Could not check {path}", path=path)
            yield quoted(self.problem)
        elif self.skipped:
            yield msg("Not started: {path}", path=path) if self.lesson else msg("Not a lesson: {path}", path=path)
        else:
            yield msg("Checked {path} as {lesson}", path=path, lesson=self.lesson)
            yield describe_results(self.results)
            yield from map(quoted, self.notes)
            yield from tally(self.results, self.secret)
            if self.unanswered:
                yield msg("Written questions still to answer: {names}.", names=listed(self.unanswered))


def _expand(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        inside = path.rglob("*.ipynb") if path.is_dir() else []
        visible = [found for found in inside if not any(part.startswith(".") for part in found.relative_to(path).parts)]
        yield from sorted(visible) or [path]


def _read(path: Path) -> SavedCopy:
    cells = read_notebook(path)
    for course in courses_for(Path.cwd(), path.resolve().parent):
        if outline := recognise_cells(cells, [lesson.outline for lesson in course.lessons.values()]):
            return SavedCopy(course.lessons[outline.name], separate_work(cells, outline), path)
    raise Unreadable(msg("It is none of this course's lessons. If it is a new one, get the newest handout."))


def _check(path: Path, saved: SavedCopy, checker: Checker, *, skip_unstarted: bool) -> CheckedNotebook:
    names = list(saved.lesson.exercises)
    results = checker.results(saved.code, names)
    is_unstarted = all(result.status == "not_attempted" and not result.answer for result in results)
    notes = (other_versions(saved.code.notebook, result.name) for result in results if is_done(result))
    return CheckedNotebook(
        path,
        saved.lesson.name,
        saved.work.language,
        results,
        voided=list(filter(checker.is_voided, names)),
        secret=checker.secret,
        unanswered=saved.unanswered,
        notes=[note for note in notes if note],
        skipped=skip_unstarted and is_unstarted,
    )


def check_notebooks(paths: Sequence[Path], *, skip_unstarted: bool = False) -> Iterator[CheckedNotebook]:
    found = list(_expand(paths))
    checkers: dict[Path, Checker] = {}
    with closing(Launchers(preload=len(found) >= PRELOAD_FROM)) as launchers:
        for path in found:
            try:
                saved = _read(path)
                lesson = saved.lesson
                if lesson.folder not in checkers:
                    # The worker starts while the checks are loaded.
                    launchers.of(lesson.course)
                    checkers[lesson.folder] = Checker(lesson, partial(launchers.of, lesson.course))
                yield _check(path, saved, checkers[lesson.folder], skip_unstarted=skip_unstarted)
            except Unreadable as error:
                # A student's own scratch notebook in the folder is no reason to fail.
                is_scratch = path not in paths and path.stem != path.parent.name
                yield CheckedNotebook(path, skipped=True) if is_scratch else CheckedNotebook(path, problem=error.text)
            except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
                problem = msg("It holds no notebook.") if path.is_dir() else f"{error.strerror}."
                yield CheckedNotebook(path, problem=problem)
