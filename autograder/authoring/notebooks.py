"""Builds the student versions with nbgrader's own preprocessors."""

import logging
from pathlib import Path

import nbformat
from nbgrader import preprocessors, utils

from autograder.common.errors import UserError
from autograder.common.files import digest, write_atomically
from autograder.course.folder import ASSIGNMENTS
from autograder.course.master import MasterLesson

# The steps of `nbgrader generate_assignment`, before and after it saves the hidden tests in its database.
_CLEAR_SOLUTIONS = ("LockCells", "ClearSolutions", "ClearOutput", "CheckCellMetadata", "ComputeChecksums")
_CLEAR_HIDDEN = ("ClearHiddenTests", "ClearMarkScheme", "ComputeChecksums", "CheckCellMetadata")


def without_solutions(lesson: MasterLesson, *, keep_hidden_tests: bool = False) -> nbformat.NotebookNode:
    silent = logging.Logger("nbgrader", logging.CRITICAL)
    try:
        notebook = nbformat.reads(lesson.notebook.read_text("utf-8-sig"), 4)
        for cell in notebook.cells:
            if (
                cell.metadata.get("nbgrader", {}).get("solution")
                and cell.cell_type == "code"
                and "BEGIN SOLUTION" not in cell.source
            ):
                raise ValueError(f"the answer {cell.metadata.nbgrader.grade_id} has no solution markers")
        for step in _CLEAR_SOLUTIONS + (() if keep_hidden_tests else _CLEAR_HIDDEN):
            notebook, _ = getattr(preprocessors, step)(log=silent).preprocess(notebook, {})
    except (RuntimeError, ValueError, nbformat.ValidationError) as error:
        raise UserError(f"{lesson.notebook}: {error}") from None
    # Running a master changes its metadata, and widgets keep their state there.
    notebook.metadata = nbformat.from_dict(
        {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        }
    )
    return notebook


def student_version(lesson: MasterLesson) -> str:
    return nbformat.writes(without_solutions(lesson)) + "\n"


def path_in(root: Path, lesson: MasterLesson) -> Path:
    return root / ASSIGNMENTS / lesson.name / lesson.notebook.name


def is_stale(lesson: MasterLesson, text: str) -> bool:
    path = path_in(lesson.course.root, lesson)
    return not path.exists() or path.read_text("utf-8") != text


def _has_work(data: bytes) -> bool:
    """Whether a student version was run, or an answer in it edited."""
    try:
        cells = nbformat.reads(data.decode("utf-8-sig"), 4).cells
        return any(
            cell.get("execution_count")
            or (utils.is_solution(cell) and utils.compute_checksum(cell) != cell.metadata.nbgrader.get("checksum"))
            for cell in cells
        )
    except (ValueError, AttributeError, KeyError, nbformat.ValidationError):
        return True


def replace_notebook(path: Path, text: str, lesson: MasterLesson) -> Path | None:
    """If someone has worked in the old one, gives the place where it is kept."""
    backup = None
    if path.exists() and (old := path.read_bytes()) != text.encode() and _has_work(old):
        lesson.course.make_private_folder()
        backup = lesson.course.private / "replaced" / f"{lesson.name}-{digest(old)[:8]}.ipynb"
        write_atomically(backup, old, durable=True)
    write_atomically(path, text)
    return backup
