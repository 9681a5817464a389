"""From a notebook's code to a loaded answer."""

from collections.abc import Collection, Sequence
from typing import Any

from autograder.engine.extract.answers import NotebookCode
from autograder.engine.extract.programs import Reading, program_for
from autograder.engine.rules import Libraries
from autograder.engine.run.namespace import Namespace


def load(
    notebook: NotebookCode,
    name: str,
    reading: Reading,
    libraries: Libraries,
    allows: Collection[str] = (),
    refuses: Collection[str] = (),
) -> Namespace | None:
    """None if the exercise is not attempted."""
    failed = None
    while notebook.is_attempted(name):
        namespace = Namespace(notebook, program_for(notebook, name, reading), libraries, allows, refuses)
        namespace.load()
        if not namespace.false_candidates:
            return namespace
        # An earlier exercise goes first, since it may be why this one's statement did not work.
        rejected = namespace.false_candidates[0]
        notebook.reject(rejected)
        if rejected == name and namespace.program.definition in namespace.failures:
            failed = failed or namespace
    if failed:
        # No other version exists, so the failure is what there is to report.
        notebook.candidates[name].append(failed.program.definition)
    return failed


def load_answer(
    cells: Sequence[str],
    exercises: Collection[str],
    name: str,
    libraries: Libraries,
    allows: Collection[str] = (),
    refuses: Collection[str] = (),
    reading: Reading = Reading.AFTER_NOTEBOOK,
) -> Any:
    """Runs the code in this process, so it is only for trusted code. None if the answer is not there."""
    namespace = load(NotebookCode(cells, exercises), name, reading, libraries, allows, refuses)
    return namespace.function if namespace else None
