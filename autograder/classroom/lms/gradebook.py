"""Writes results into the course's nbgrader gradebook, for formgrader and `nbgrader export`."""

import json
import os
import re
import shutil
import sqlite3
import sysconfig
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from nbgrader import api, utils
from sqlalchemy import exc, text
from sqlalchemy.orm import selectinload

from autograder.authoring.notebooks import without_solutions
from autograder.classroom.ledger.database import to_json
from autograder.classroom.ledger.dossier import Dossier
from autograder.classroom.ledger.overriding import blank_override
from autograder.classroom.ledger.policy import Policy
from autograder.classroom.ledger.term import Term
from autograder.classroom.ledger.views import Record, Scored, ScoredExercise, WrittenAnswer
from autograder.classroom.lms.marking_copy import marking_notebook
from autograder.classroom.lms.nbgrader_marks import (
    EXPORTED_TABLE,
    GRADEBOOK_FILE,
    Exported,
    gradebook_id,
    marking_copy,
    read_gradebook,
    typed_marks,
)
from autograder.classroom.reports.summary import listing, question_line
from autograder.common.errors import UserError
from autograder.common.files import digest, write_atomically
from autograder.common.messages import Text, msg, plural
from autograder.course.master import MasterLesson
from autograder.course.outline import TEST_PREFIX
from autograder.engine.feedback_text import compose_message

# As in nbgrader_config.py.
COURSE_ID = "svmlab"
# Neither formgrader's page nor `nbgrader export` quotes names.
_UNSAFE_IN_NAMES = re.compile(r"""[<>&"'`,;\\]|^[-=+@\s]+""")


def _naive_utc(moment: datetime | None) -> datetime | None:
    return moment.astimezone(UTC).replace(tzinfo=None) if moment else None


def _declare_lesson(book: api.Gradebook, lesson: MasterLesson, policy: Policy) -> dict[str, Any]:
    """What `nbgrader generate_assignment` would store, with the settings' points. Gives the cells' metadata."""
    name = lesson.name
    released = without_solutions(lesson, keep_hidden_tests=True)
    book.update_or_create_assignment(name, duedate=_naive_utc(policy.due))
    book.update_or_create_notebook(name, name, kernelspec=json.dumps(released.metadata.kernelspec))
    cells = {
        cell.metadata.nbgrader.grade_id: cell
        for cell in released.cells
        if cell.metadata.get("nbgrader", {}).get("grade_id")
    }
    for identifier, cell in cells.items():
        item = identifier if identifier in policy.prompts else identifier.removeprefix(TEST_PREFIX)
        if utils.is_grade(cell) or utils.is_task(cell):
            points = cell.metadata.nbgrader.points = policy.worth(item)
            declare = book.update_or_create_task_cell if utils.is_task(cell) else book.update_or_create_grade_cell
            declare(identifier, name, name, max_score=points, cell_type=cell.cell_type)
        if utils.is_solution(cell):
            book.update_or_create_solution_cell(identifier, name, name)
        source = {"cell_type": cell.cell_type, "locked": utils.is_locked(cell), "source": cell.source}
        book.update_or_create_source_cell(identifier, name, name, checksum=utils.compute_checksum(cell), **source)
    return {identifier: cell.metadata.nbgrader for identifier, cell in cells.items()}


def _write_item(item: Scored, grade: api.Grade, comment: api.Comment) -> None:
    if isinstance(item, ScoredExercise):
        grade.auto_score = round(item.result.credit * item.max_score, 4)
        comment.auto_comment = compose_message(item.result)
    else:
        grade.auto_score = 0 if item.answer == "" or not item.max_score else None
    grade.manual_score = min(item.score, item.max_score) if item.is_marked else None
    grade.extra_credit = max(item.score - item.max_score, 0) or None
    grade.needs_manual_grade = grade.auto_score is None and grade.manual_score is None
    comment.manual_comment = (item.mark.comment or None) if item.mark else None


def _note_of(dossier: Dossier, record: Record, item: Scored, grade: api.Grade) -> Exported:
    blank = replace(blank_override(dossier, record, item.name), id="-", at=None)
    if isinstance(item, WrittenAnswer) and not (item.mark and item.mark.is_override):
        blank = replace(blank, kind="mark", person=record.person, replaces=[mark.id for mark in item.standing])
    return Exported(grade.manual_score, grade.extra_credit, item.mark.comment if item.mark else "", blank)


class _LessonWriter:
    """It works in one transaction. The Gradebook's own methods commit after every row."""

    def __init__(self, book: api.Gradebook, term: Term, lesson: MasterLesson) -> None:
        self.book, self.term, self.policy = book, term, term.policy(lesson.name)
        self.metadata = _declare_lesson(book, lesson, self.policy)
        self.notebook = notebook = book.find_notebook(lesson.name, lesson.name)
        self.scored_cells = {cell.name: cell.id for cell in [*notebook.grade_cells, *notebook.task_cells]}
        self.answer_cells = {cell.name: cell.id for cell in [*notebook.solution_cells, *notebook.task_cells]}
        self.students = {student.id: student for student in book.db.query(api.Student)}
        rows = selectinload(api.SubmittedAssignment.notebooks).options(
            selectinload(api.SubmittedNotebook.grades), selectinload(api.SubmittedNotebook.comments)
        )
        query = book.db.query(api.SubmittedAssignment).filter_by(assignment_id=notebook.assignment_id).options(rows)
        self.submissions = {submission.student_id: submission for submission in query}
        self.notes: list[tuple[api.Grade, Exported]] = []

    def _submission(self, record: Record, dossier: Dossier) -> api.SubmittedAssignment:
        identifier = gradebook_id(record.student)
        student = self.students.get(identifier) or api.Student(id=identifier)
        student.last_name = _UNSAFE_IN_NAMES.sub(" ", record.name).strip() or student.last_name
        submission = self.submissions.get(identifier) or api.SubmittedAssignment(
            assignment_id=self.notebook.assignment_id,
            student_id=identifier,
            notebooks=[api.SubmittedNotebook(notebook_id=self.notebook.id)],
        )
        self.book.db.add_all([student, submission])
        submission.timestamp = _naive_utc(record.submitted_at)
        own_due, class_due = self.policy.due_for(dossier.person), self.policy.due
        submission.extension = (own_due - class_due or None) if own_due and class_due else None
        return submission

    def _write_record(self, record: Record) -> None:
        dossier = self.term.dossier(self.term.directory.find(record.student), record.assignment)
        handed_in = self._submission(record, dossier).notebooks[0]
        # nbgrader has no other place for what is added to a total or taken off it.
        handed_in.late_submission_penalty = round(sum(item.score for item in record.items) - record.total, 4)
        grades = {grade.cell_id: grade for grade in handed_in.grades}
        comments = {comment.cell_id: comment for comment in handed_in.comments}
        for item in record.items:
            scored = self.scored_cells.get(TEST_PREFIX + item.name) or self.scored_cells.get(item.name)
            if scored and (answer := self.answer_cells.get(item.name)):
                grade = grades.get(scored) or api.Grade(cell_id=scored, notebook=handed_in)
                comment = comments.get(answer) or api.Comment(cell_id=answer, notebook=handed_in)
                self.book.db.add_all([grade, comment])
                _write_item(item, grade, comment)
                self.notes.append((grade, _note_of(dossier, record, item, grade)))
        path = marking_copy(self.term.course.root / GRADEBOOK_FILE, gradebook_id(record.student), record.assignment)
        write_atomically(path, json.dumps(marking_notebook(record, self.metadata)))

    def write(self) -> None:
        session = self.book.db
        with session.no_autoflush:
            for record in self.term.records(self.policy.lesson):
                self._write_record(record)
        session.flush()
        session.execute(text(f"CREATE TABLE IF NOT EXISTS {EXPORTED_TABLE} (grade TEXT PRIMARY KEY, data)"))
        notes = [{"grade": grade.id, "data": to_json(note)} for grade, note in self.notes]
        session.execute(text(f"INSERT OR REPLACE INTO {EXPORTED_TABLE} VALUES (:grade, :data)"), notes)
        session.commit()


def _start_from_existing(term: Term, path: Path, draft: Path) -> Iterator[Text]:
    """Its other assignments stay. If something in it would be lost, a copy is kept."""
    try:
        is_usable, has_more = bool(read_gradebook(path)), any(typed_marks(term, path))
    except UserError:
        is_usable, has_more = False, True
    if has_more:
        copy = shutil.copyfile(path, path.with_name(f"gradebook-{digest(path.read_bytes())[:6]}.db"))
        yield msg(
            "{file} held something that these results do not, so it is kept as {copy}. If those are this class's "
            "marks, run `svmlab import {copy} --results {results}`.",
            file=path.name,
            copy=copy.name,
            results=term.root,
        )
    if is_usable:
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(draft)) as target:
            source.backup(target)


def export_gradebook(term: Term) -> Iterator[Text]:
    """The gradebook is replaced in one step, so a kill or a full disk leaves the old one whole."""
    if undecided := [question_line(question) for question in term.questions() if question.holds_grade]:
        lines = [msg("Nothing was written."), *listing(msg("Open questions"), undecided), msg("Run `svmlab decide`.")]
        raise UserError("\n".join(map(str, lines)))
    path = term.course.root / GRADEBOOK_FILE
    draft = path.with_name(f".gradebook-{os.getpid()}.partial")
    # nbgrader runs `alembic` by name when it makes a gradebook.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", "")])
    try:
        if path.exists():
            yield from _start_from_existing(term, path, draft)
        with api.Gradebook(f"sqlite:///{draft}", COURSE_ID) as book:
            for name in term.lessons():
                _LessonWriter(book, term, term.course.select([name])[0]).write()
        draft.replace(path)
    except exc.OperationalError as error:
        raise UserError(msg("{path} could not be written: {error}.", path=path, error=error.orig)) from None
    finally:
        # Windows refuses while a gradebook that failed to open still holds it, and that would hide the real error.
        with suppress(OSError):
            draft.unlink()
    yield plural(
        "Wrote {count} submission to gradebook.db and autograded/.",
        "Wrote {count} submissions to gradebook.db and autograded/.",
        len(term.summaries()),
    )
    if waiting := sum(len(summary.waiting) for summary in term.summaries()):
        yield plural(
            "Waiting for `svmlab mark`, and 0 in `nbgrader export` until then: {count} answer.",
            "Waiting for `svmlab mark`, and 0 in `nbgrader export` until then: {count} answers.",
            waiting,
        )
