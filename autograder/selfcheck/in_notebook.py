"""The `lesson` object of a notebook's set-up cell.

It checks the cells that the kernel has run, through the grader's own extraction, so that both see the same answer.
"""

import builtins
import os
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from IPython import get_ipython
from IPython.display import display

from autograder.common.errors import UserError
from autograder.course.folder import ASSIGNMENTS, DATA
from autograder.course.lesson import Lesson
from autograder.course.master import MasterLesson
from autograder.course.student_cells import own_code, recognise_cells, separate_work
from autograder.engine.feedback_text import describe_results, headline
from autograder.engine.results import ExerciseResult
from autograder.engine.run.namespace import Namespace
from autograder.selfcheck.answers import Answers
from autograder.selfcheck.html import render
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


class OpenLesson:
    def __init__(self, name: str) -> None:
        self._lesson = _find_lesson(name)
        self._folder = Path.cwd()
        self._public_key = cache(self._lesson.public_key)
        self._passes: dict[tuple[str, str], ExerciseResult] = {}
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
            has_run = result.status != "not_attempted" and not kernel.notebook.broken_draft(name)
            saved = self._compare_with_saved(kernel, [name]) if has_run else ""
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
                return Namespace(saved.notebook, saved.programs(name)[0], other.course.settings.libraries).load()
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

    def _kernel(self) -> Answers:
        shell = get_ipython()
        if shell is None:
            return self._saved(self._lesson, self._folder) or Answers(self._lesson, [])
        code = own_code(shell.history_manager.input_hist_raw, self._lesson.outline)
        bound = Answers(self._lesson, code, is_history=True).notebook.binders
        # After `sum = 0`, a magic such as %reset can bring the built-in back.
        restored = [f"del {name}" for name in bound if hasattr(builtins, name) and name not in shell.user_ns]
        return Answers(self._lesson, code + restored, is_history=True)

    def _result(self, answers: Answers, name: str) -> ExerciseResult:
        if draft := answers.notebook.broken_draft(name):
            return Answers(self._lesson, [draft.source]).assess(name, self._public_key)
        text = answers.text(name)
        if (name, text) in self._passes:
            return self._passes[name, text]
        result = answers.assess(
            name, lambda other: with_live_cases(self._public_key(other), [text]) if text else self._public_key(other)
        )
        # Only a pass is kept: a failure's message depends on more of the notebook than the answer.
        if result.status == "passed":
            self._passes[name, text] = result
        return result

    def _saved(self, lesson: Lesson, *folders: Path) -> Answers | None:
        paths = [folder / f"{lesson.name}.ipynb" for folder in folders]
        if lesson is self._lesson and (shell := get_ipython()):
            # Where VS Code and JupyterLab say that this notebook is.
            named = shell.user_ns.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME")
            paths = [Path(named), self._folder / Path(named).name, *paths] if named else paths
        for path in paths:
            with suppress(OSError, UserError):
                if recognise_cells(cells := read_notebook(path), [lesson.outline]):
                    return Answers(lesson, separate_work(cells, lesson.outline).code)
        return None

    def _compare_with_saved(self, kernel: Answers, names: list[str]) -> str:
        saved = self._saved(self._lesson, self._folder)
        if saved is None:
            return "No saved copy was found to compare with. Before you hand in, restart and run all cells."
        different = [name for name in names if not kernel.agrees_with(saved, name)]
        for name in [] if different else names:
            fails_here = len(saved.programs(name)) > 1 and self._result(kernel, name).status != "passed"
            if fails_here and self._result(saved, name).status == "passed":
                return (
                    f"`{name}` passes in the saved notebook, which is what is graded. "
                    "Here, a later line has changed a name that it uses."
                )
        if not different:
            return "The saved notebook, read from the top, agrees with what ran here."
        which = f" in {', '.join(f'`{name}`' for name in different)}" if len(names) > 1 else ""
        return f"The saved notebook differs from what ran here{which}. Save; if this stays, restart and run all."
