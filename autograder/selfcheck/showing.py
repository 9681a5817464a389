"""Puts the self-check's results into a notebook, as HTML and as plain text."""

import threading
import time
from collections.abc import Callable
from typing import Any

from IPython import get_ipython
from IPython.display import DisplayHandle, display

from autograder.common.messages import Text, authored, listed, msg, plural
from autograder.common.text import printable
from autograder.course.passed_checks import note_of_pass
from autograder.engine.feedback_text import compose_message, headline, quoted
from autograder.selfcheck.checker import Checker, is_done
from autograder.selfcheck.html import render
from autograder.selfcheck.standing import Standing, tally

# By media type.
Output = dict[str, str]

# Soon enough that the box seems to answer the save.
SAVE_POLL_SECONDS = 0.3


def _output(lines: list[Text], template: str, /, **values: Any) -> Output:
    return {"text/plain": "\n".join(map(printable, lines)), "text/html": render(template, **values)}


def _headline(standing: Standing) -> str:
    return f"{standing.result.name}: {standing.words}" if standing.waits_for_save else headline(standing.result)


def note_output(*lines: Text) -> Output:
    return _output(list(lines), "notebook_note.html", lines=lines)


def check_output(standing: Standing, about_saving: Text) -> Output:
    result = standing.result
    lines: list[Text] = [_headline(standing)]
    notes = [*standing.notes, about_saving]
    if result.status != "passed":
        lines.append(quoted(compose_message(result), "  "))
    hint = [] if is_done(result) else [msg('Stuck? Run `lesson.hint("{name}")`.', name=result.name)]
    values = {"standing": standing, "notes": [*hint, *notes], "note_of_pass": note_of_pass(result)}
    return _output([*lines, *notes], "notebook_check.html", **values)


def progress_output(checker: Checker, standings: list[Standing], blank: list[str], about_saving: Text) -> Output:
    """`blank` names the written questions that are known to have no answer."""
    outline = checker.lesson.outline
    unsaved = [standing.result.name for standing in standings if standing.waits_for_save]
    summary = tally([standing.result for standing in standings], checker.secret, unsaved)
    notes = [note for standing in standings for note in standing.notes]
    if blank:
        summary.append(msg("Written questions still to answer: {names}.", names=listed(blank)))
    elif outline.questions:
        notes.append(
            plural(
                "Your instructor also marks {count} written question.",
                "Your instructor also marks {count} written questions.",
                len(outline.questions),
            )
        )
    notes.append(about_saving)
    is_left = any(not is_done(s.result) and not s.is_voided for s in standings)
    is_waiting = bool(blank or unsaved)
    values = {"title": authored(outline.title), "standings": standings, "is_left": is_left, "is_waiting": is_waiting}
    lines = [*summary, *map(_headline, standings), *notes]
    return _output(lines, "notebook_progress.html", summary=summary, notes=notes, blank=blank, **values)


def show(output: Output) -> DisplayHandle | None:
    if get_ipython() is None:
        print(output["text/plain"])
        return None
    return display(output, raw=True, display_id=True)


class SaveWatcher:
    """Redraws a box that says "not saved yet" once the notebook has been saved."""

    def __init__(self, last_save: Callable[[], int]) -> None:
        self._last_save = last_save
        self._waiting: dict[str, tuple[DisplayHandle, Callable[[], Output | None]]] = {}
        self._seen: int | None = None
        self._thread: threading.Thread | None = None

    def watch(self, name: str, box: DisplayHandle, redrawn: Callable[[], Output | None]) -> None:
        """`redrawn` gives None while the saved notebook still differs."""
        self._waiting[name] = box, redrawn
        # The notebook may have been saved while the check ran.
        self._seen = None
        if not (self._thread and self._thread.is_alive()):
            self._thread = threading.Thread(target=self._run, daemon=True)
            self._thread.start()

    def forget(self, name: str) -> None:
        self._waiting.pop(name, None)

    def _run(self) -> None:
        while self._waiting:
            time.sleep(SAVE_POLL_SECONDS)
            if (latest := self._last_save()) == self._seen:
                continue
            self._seen = latest
            for name, (box, redrawn) in list(self._waiting.items()):
                if output := redrawn():
                    box.update(output, raw=True)
                    self.forget(name)
