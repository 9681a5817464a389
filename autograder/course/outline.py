"""What a lesson consists of, without any solution. Read from the master; the handout carries a copy."""

import ast
import re
from collections.abc import Sequence

from msgspec import Struct

from autograder.common.errors import UserError
from autograder.common.files import digest
from autograder.course.notebook import NotebookCell

SETUP_ID = "setup"
TEST_PREFIX = "check_"

_HIDDEN_TESTS = re.compile(r"^.*BEGIN HIDDEN TESTS[\s\S]*?END HIDDEN TESTS.*$", re.MULTILINE)
_IMPORT = re.compile(r"^(?:import .+|from \S+ import (?:\([^)]*\)|.+))$", re.MULTILINE)


class Question(Struct):
    name: str
    points: float
    prompt: str


class Outline(Struct):
    name: str
    title: str
    # The set-up cell and the supplied cells' imports: what every answer may rely on.
    setup: str
    # Each exercise's default points, in the notebook's order.
    exercises: dict[str, float]
    questions: list[Question]
    # Digests of the supplied cells.
    supplied: list[str]
    cell_ids: list[str]


def cell_digest(source: str) -> str:
    return digest(source.strip())


def _setup(cells: Sequence[NotebookCell]) -> str:
    lines = [cell.source if cell.id == SETUP_ID else "\n".join(_IMPORT.findall(cell.source)) for cell in cells]
    return ast.unparse(ast.parse("\n".join(line for line in "\n".join(lines).split("\n") if not line.startswith("%"))))


def outline_of(name: str, cells: Sequence[NotebookCell]) -> Outline:
    points = {cell.id: float(cell.nbgrader.get("points", 0)) for cell in cells if cell.nbgrader.get("grade")}
    exercises, questions, supplied = {}, [], []
    for index, cell in enumerate(cells):
        if not cell.nbgrader.get("solution"):
            supplied.append(cell)
        elif cell.id in points:
            questions.append(Question(cell.id, points[cell.id], cells[index - 1].source.strip()))
        elif TEST_PREFIX + cell.id in points:
            exercises[cell.id] = points[TEST_PREFIX + cell.id]
        else:
            raise UserError(f"{name}.ipynb: the answer cell {cell.id!r} needs a test cell {TEST_PREFIX + cell.id!r}.")
    try:
        setup = _setup([cell for cell in supplied if cell.is_code])
    except SyntaxError as error:
        raise UserError(f"{name}.ipynb: the set-up cell or an import is not Python: {error}") from None
    heading = re.search(r"^#+ (.+)", "\n".join(cell.source for cell in cells if not cell.is_code), re.MULTILINE)
    versions = [source for cell in supplied for source in (cell.source, _HIDDEN_TESTS.sub("", cell.source))]
    return Outline(
        name=name,
        title=heading[1].strip() if heading else name,
        setup=setup,
        exercises=exercises,
        questions=questions,
        supplied=sorted(set(map(cell_digest, versions))),
        cell_ids=[cell.id for cell in cells if cell.id],
    )
