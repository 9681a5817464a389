"""The `lesson` object of a notebook's set-up cell.

It checks the cells that the kernel has run, through the grader's own extraction, so that both see the same answer.
"""

import os
import random
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from IPython import get_ipython
from IPython.display import display

from autograder.collect.work import own_code, recognise_cells, separate_work
from autograder.course.folder import ASSIGNMENTS, DATA
from autograder.course.key import AnswerKey
from autograder.course.lesson import Lesson
from autograder.course.master import MasterLesson
from autograder.errors import UserError
from autograder.extract.answers import NotebookCode
from autograder.judge.verdict import assess
from autograder.record.model import ExerciseResult
from autograder.record.points import apply_points
from autograder.render.html import render
from autograder.render.plain_text import describe_results, headline
from autograder.run.calls import run_task
from autograder.run.namespace import Namespace
from autograder.selfcheck.public import courses_for, read_notebook, with_live_cases


def _find_lesson(name: str) -> Lesson:
    for course in courses_for(Path.cwd()):
        if name in course.lessons:
            return course.lessons[name]
    raise UserError(f"The lesson {name!r} is not installed. Get the newest handout, and `pip install` it again.")


def _show(text: str, template: str, /, **values: Any) -> None:
    if get_ipython() is None:
        print(text)
    else:
        display({"text/plain": text, "text/html": render(template, **values)}, raw=True)


def _say(text: str) -> None:
    _show(text, "notebook_note.html", text=text)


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


class _Answers:
    """One version of a lesson's code: the kernel's or a saved notebook's."""

    def __init__(self, lesson: Lesson, code: list[str], *, is_history: bool = False) -> None:
        self.lesson = lesson
        self.code = code
        self.notebook = NotebookCode([lesson.outline.setup, *code], lesson.outline.exercises, is_history=is_history)

    def text(self, name: str) -> str:
        answer = self.notebook.answers.get(name)
        return self.notebook.program(name).text if answer and not answer.is_stub else ""

    def agrees_with(self, other: "_Answers", name: str) -> bool:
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


class OpenLesson:
    def __init__(self, name: str) -> None:
        self._lesson = _find_lesson(name)
        self._folder = Path.cwd()
        self._public_key = cache(self._lesson.public_key)
        self._results: dict[tuple[str, str], ExerciseResult] = {}
        self._hints_shown: Counter[str] = Counter()
        # Hypothesis and Jinja start slowly. Here that goes unnoticed; in the first check it would not.
        with_live_cases(self._public_key(next(iter(self._lesson.exercises))), [])
        render("notebook_check.html", result=ExerciseResult(name="", status="passed"), saved="", results=[])

    def __repr__(self) -> str:
        return f"<{self._lesson.outline.title}>"

    def check(self, name: str) -> None:
        """Checks one exercise, as the kernel last ran it, and shows the feedback."""
        if self._is_exercise(name):
            kernel = self._kernel()
            result = self._result(kernel, name)
            saved = self._compare_with_saved(kernel, [name]) if result.status != "not_attempted" else ""
            text = f"{describe_results([result])}\n{saved}".rstrip()
            _show(text, "notebook_check.html", result=result, saved=saved)

    def progress(self) -> None:
        """Shows where you stand on every exercise."""
        kernel = self._kernel()
        results = [self._result(kernel, name) for name in self._lesson.exercises]
        saved = self._compare_with_saved(kernel, list(self._lesson.exercises))
        text = "\n".join([*map(headline, results), saved])
        _show(text, "notebook_progress.html", results=results, saved=saved, outline=self._lesson.outline)

    def hint(self, name: str) -> None:
        """Shows one more hint each time."""
        if self._is_exercise(name):
            hints = self._lesson.exercises[name].hints
            self._hints_shown[name] += 1
            shown = enumerate(hints[: self._hints_shown[name]], 1)
            more = "\nRun this again for the next." if self._hints_shown[name] < len(hints) else ""
            _say("\n".join(f"Hint {position} of {len(hints)}: {hint}" for position, hint in shown) + more)

    def ready(self, *names: str) -> bool:
        """Whether these exercises pass. If not, says what is left to do."""
        kernel = self._kernel()
        left = [f"`{name}`" for name in names if self._result(kernel, name).status != "passed"]
        if left:
            _say(f"This cell uses your own code. Still to do: {', '.join(left)}. Then run it again.")
        return not left

    def earlier(self, lesson: str, name: str, stand_in: Callable[..., Any]) -> Callable[..., Any]:
        """Your own function from another lesson if it passes its check, and otherwise the stand-in."""
        with suppress(UserError):
            other = _find_lesson(lesson)
            saved = self._saved(
                other, self._folder.parent / lesson, self._folder, other.course.root / ASSIGNMENTS / lesson
            )
            is_own = saved is not None and not any("BEGIN SOLUTION" in source for source in saved.code)
            if saved and is_own and saved.text(name) and saved.assess(name, other.public_key).status == "passed":
                _say(f"Using your own `{name}` from {lesson}.")
                return Namespace(saved.notebook, saved.notebook.program(name), other.course.settings.libraries).load()
        _say(f"Using a stand-in for `{name}`, until yours passes its check and is saved in {lesson}.")
        return stand_in

    def data_path(self, file_name: str) -> Path:
        return self._lesson.course.root / DATA / file_name

    def verify(self, name: str) -> None:
        """The hidden check of stock `nbgrader autograde`."""
        lesson = self._lesson
        if not isinstance(lesson, MasterLesson):
            raise UserError("The hidden checks are only in the instructor's copy of the course.")
        if lesson.course.is_writable:
            seed = lesson.course.secret_seed()
            result = self._kernel().assess(name, lambda exercise: lesson.key(exercise, seed))
        else:
            result = self._result(self._kernel(), name)
        if result.status != "passed":
            raise AssertionError(result.message)

    def _is_exercise(self, name: str) -> bool:
        known = isinstance(name, str) and name in self._lesson.exercises
        if not known:
            _say(f"Give an exercise's name in quotes: {', '.join(f'`{other!r}`' for other in self._lesson.exercises)}.")
        return known

    def _kernel(self) -> _Answers:
        shell = get_ipython()
        if shell is None:
            return self._saved(self._lesson, self._folder) or _Answers(self._lesson, [])
        return _Answers(
            self._lesson,
            own_code(shell.history_manager.input_hist_raw, self._lesson.outline),
            is_history=True,
        )

    def _result(self, answers: _Answers, name: str) -> ExerciseResult:
        text = answers.text(name)
        result = self._results.get((name, text))
        # Only a pass is kept: a failure's message depends on more of the notebook than the answer.
        if result is None:
            result = answers.assess(
                name,
                lambda other: with_live_cases(self._public_key(other), [text]) if text else self._public_key(other),
            )
            if result.status == "passed":
                self._results[name, text] = result
        # The last cell to define the function did not run, so the result is about an older version.
        broken, answer = answers.notebook.broken_cell(name), answers.notebook.answers.get(name)
        if broken and answer and broken.index > answer.cell:
            return _Answers(self._lesson, [broken.source]).assess(name, self._public_key)
        return result

    def _saved(self, lesson: Lesson, *folders: Path) -> _Answers | None:
        paths = [folder / f"{lesson.name}.ipynb" for folder in folders]
        if lesson is self._lesson and (shell := get_ipython()):
            # Where VS Code and JupyterLab say that this notebook is.
            named = shell.user_ns.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME")
            paths = [Path(named), self._folder / Path(named).name, *paths] if named else paths
        for path in paths:
            with suppress(OSError, UserError):
                if recognise_cells(cells := read_notebook(path), [lesson.outline]):
                    return _Answers(lesson, separate_work(cells, lesson.outline).code)
        return None

    def _compare_with_saved(self, kernel: _Answers, names: list[str]) -> str:
        saved = self._saved(self._lesson, self._folder)
        if saved is None:
            return "No saved copy was found to compare with. Before you hand in, restart and run all cells."
        different = [name for name in names if not kernel.agrees_with(saved, name)]
        if not different:
            return "The saved notebook, read from the top, agrees with what ran here."
        return (
            f"The saved notebook differs from what ran here, in {', '.join(f'`{name}`' for name in different)}. "
            "Only the saved file is graded: save, and if this stays, restart and run all cells."
        )
