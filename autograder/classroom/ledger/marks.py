"""The instructor's marks and overrides. They are kept apart from the records, so no regrade can lose them."""

import json
import re
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import msgspec
from msgspec import Struct

from autograder.classroom.ledger.model import FORMAT, Record
from autograder.common.errors import UserError
from autograder.common.files import digest
from autograder.course.outline import TEST_PREFIX
from autograder.engine.results import Item, Mark

MARKS_FILE, GRADEBOOK_FILE = "marks.json", "gradebook.db"

# Plain SQL, because importing nbgrader takes longer than regrading a class.
_MANUAL_ENTRIES = f"""
    SELECT submission.student_id, assignment.name, answer.name, grade.id,
           grade.manual_score, grade.auto_score, grade.extra_credit, grade_cells.max_score, comment.manual_comment
    FROM comment
    JOIN base_cell AS answer ON answer.id = comment.cell_id
    JOIN base_cell AS scored ON scored.notebook_id = answer.notebook_id AND scored.type = 'GradeCell'
         AND scored.name IN (answer.name, '{TEST_PREFIX}' || answer.name)
    JOIN grade_cells ON grade_cells.id = scored.id
    JOIN grade ON grade.cell_id = scored.id AND grade.notebook_id = comment.notebook_id
    JOIN submitted_notebook ON submitted_notebook.id = comment.notebook_id
    JOIN submitted_assignment AS submission ON submission.id = submitted_notebook.assignment_id
    JOIN assignment ON assignment.id = submission.assignment_id
"""


class GradebookEntry(Struct, frozen=True):
    row: str
    fraction: float | None
    comment: str
    is_void: bool = False

    @property
    def is_empty(self) -> bool:
        return self.fraction is None and not self.comment


def gradebook_id(student: str) -> str:
    """formgrader puts ids into paths and pages as they are."""
    safe = re.sub(r"[^\w .@-]|^\.", "_", student)[:60]
    return student if safe == student else f"{safe}-{digest(student)[:8]}"


def marking_copy(course_root: Path, record: Record) -> Path:
    return course_root / "autograded" / gradebook_id(record.student) / record.assignment / f"{record.assignment}.ipynb"


class Shown(Struct):
    """What formgrader displays for one submission, which a regrade does not update. Kept in that notebook."""

    # The results folder that exported it, from the course folder. A course has one gradebook for all of them.
    results: str = ""
    answers: dict[str, str] = {}

    @classmethod
    def read(cls, course_root: Path, record: Record) -> "Shown":
        path = marking_copy(course_root, record)
        return (
            msgspec.convert(json.loads(path.read_bytes())["metadata"].get("svmlab", {}), cls)
            if path.exists()
            else cls()
        )

    def other_results(self, course_root: Path, results: Path) -> Path | None:
        """The folder whose marks these are, unless that is `results` or is gone."""
        owner = (course_root / self.results).resolve()
        return owner if self.results and owner != results.resolve() and (owner / MARKS_FILE).exists() else None


def _key(record: Record, item: Item) -> str:
    return f"{record.student}/{record.assignment}/{item.name}"


def _read_gradebook(path: Path) -> dict[tuple[str, str, str], GradebookEntry]:
    entries = {}
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True, timeout=30)) as database:
            for student, lesson, item, row, manual, auto, extra, maximum, comment in database.execute(_MANUAL_ENTRIES):
                scored = maximum and (manual is not None or extra)
                fraction = (((auto or 0) if manual is None else manual) + (extra or 0)) / maximum if scored else None
                entries[student, lesson, item] = GradebookEntry(row, fraction, comment or "", not maximum)
    except sqlite3.Error as error:
        raise UserError(f"The marks in {path} cannot be read: {error}.") from None
    return entries


class Marks(Struct):
    format: int = FORMAT
    # By student/lesson/item.
    marks: dict[str, Mark] = {}
    # For each mark that came from `svmlab override`: the one that it covers, to go back to.
    overridden: dict[str, Mark | None] = {}
    # What the gradebook said when it was last read, to tell a new entry from one that was overridden since.
    gradebook: dict[str, GradebookEntry] | None = None

    def get(self, record: Record, item: Item) -> Mark | None:
        return self.marks.get(_key(record, item))

    def _set(self, key: str, mark: Mark | None) -> None:
        self.marks.pop(key, None)
        if mark:
            self.marks[key] = mark

    def override(self, record: Record, item: Item, mark: Mark | None) -> None:
        """None withdraws the override, or else the mark."""
        key = _key(record, item)
        if mark:
            self.overridden.setdefault(key, self.marks.get(key))
        self._set(key, mark or self.overridden.pop(key, None))

    def follow_gradebook(
        self, course_root: Path, results: Path, records: Iterable[Record], *, adopt: bool = True
    ) -> None:
        """Takes over what was entered in formgrader since the last look. Without `adopt`, only looks."""
        if self.gradebook is None or not (course_root / GRADEBOOK_FILE).exists():
            return
        entries = _read_gradebook(course_root / GRADEBOOK_FILE)
        for record in records:
            student = gradebook_id(record.student)
            for item in record.items:
                key = _key(record, item)
                entry, before = entries.get((student, record.assignment, item.name)), self.gradebook.get(key)
                # An empty entry withdraws a mark only in the row that held it, not in a new gradebook.
                if entry is None or entry == before or (entry.is_empty and (before is None or before.row != entry.row)):
                    continue
                shown = Shown.read(course_root, record)
                if shown.other_results(course_root, results):
                    continue
                self.gradebook[key] = entry
                if adopt:
                    # While an item is void the gradebook cannot hold its score.
                    fraction = self.marks[key].fraction if entry.is_void and key in self.marks else entry.fraction
                    mark = Mark(fraction, entry.comment, shown.answers.get(item.name, item.answer_digest))
                    self._set(key, mark if fraction is not None or entry.comment else None)
                    self.overridden.pop(key, None)
