"""A check that passes notes the student's versions in its output, so that grading can tell a difference of versions.

A student could forge the note. All that it can earn is that a person looks at the answer.
"""

import re
from collections.abc import Iterable, Mapping

from autograder.common.files import digest
from autograder.common.messages import msg
from autograder.course.notebook import NotebookCell, as_mapping, as_text
from autograder.engine.results import ExerciseResult
from autograder.engine.rules import installed_versions

_NOTE = re.compile(r"svmlab-passed (\w{1,64}) on ([\w ,.]{1,100})")
# More than a notebook has checks.
MAX_NOTES = 200


def _versions() -> str:
    return ", ".join(f"{name} {version}" for name, version in installed_versions().items())


def _key(result: ExerciseResult) -> str:
    return digest(result.name, (result.answer or "").strip())


def note_of_pass(result: ExerciseResult) -> str:
    return f"svmlab-passed {_key(result)} on {_versions()}" if result.status == "passed" else ""


def passed_checks_in(cells: Iterable[NotebookCell]) -> dict[str, str]:
    """The versions on which each answer's cell passed."""
    outputs = (output for cell in cells if "check" in cell.source for output in cell.outputs)
    pages = (as_text(as_mapping(as_mapping(output).get("data")).get("text/html")) for output in outputs)
    return dict([note for page in pages for note in _NOTE.findall(page)][:MAX_NOTES])


def doubt_results(results: Iterable[ExerciseResult], passed_checks: Mapping[str, str]) -> None:
    for result in results:
        theirs = passed_checks.get(_key(result)) if result.status == "error" and not result.doubt else None
        if theirs and theirs != _versions():
            result.doubt = msg(
                "This answer passed the notebook's check on {theirs}, but raised an error in grading, on {ours}.",
                theirs=theirs,
                ours=_versions(),
            )
