"""Writes results into the course's nbgrader gradebook, for formgrader and `nbgrader export`."""

import json
import os
import re
import sysconfig
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from nbgrader import api, utils
from sqlalchemy.orm import selectinload

from autograder.authoring.notebooks import without_solutions
from autograder.classroom.ledger.lateness import submission_time
from autograder.classroom.ledger.marks import GRADEBOOK_FILE, Shown, gradebook_id, marking_copy
from autograder.classroom.ledger.model import Record
from autograder.classroom.ledger.store import ResultsFolder
from autograder.classroom.lms.marking_copy import marking_notebook
from autograder.classroom.publish import Publication, open_results
from autograder.common.files import write_atomically
from autograder.course.due_dates import due_date
from autograder.course.master import MasterLesson
from autograder.course.outline import TEST_PREFIX
from autograder.engine.results import ExerciseResult, Item

# As in nbgrader_config.py.
COURSE_ID = "svmlab"


def _naive_utc(moment: datetime | None) -> datetime | None:
    return moment.astimezone(UTC).replace(tzinfo=None) if moment else None


def _declare_lesson(book: api.Gradebook, lesson: MasterLesson) -> dict[str, Any]:
    """What `nbgrader generate_assignment` would store, with the settings' points. Gives the cells' metadata."""
    name, settings = lesson.name, lesson.course.settings
    released = without_solutions(lesson, keep_hidden_tests=True)
    book.update_or_create_assignment(name, duedate=_naive_utc(due_date(settings, name)))
    book.update_or_create_notebook(name, name, kernelspec=json.dumps(released.metadata.kernelspec))
    cells = {
        cell.metadata.nbgrader.grade_id: cell
        for cell in released.cells
        if cell.metadata.get("nbgrader", {}).get("grade_id")
    }
    for identifier, cell in cells.items():
        if utils.is_grade(cell):
            item = identifier if utils.is_solution(cell) else identifier.removeprefix(TEST_PREFIX)
            points = cell.metadata.nbgrader.points = 0 if item in settings.lesson(name).void else lesson.points(item)
            book.update_or_create_grade_cell(identifier, name, name, max_score=points, cell_type=cell.cell_type)
        if utils.is_solution(cell):
            book.update_or_create_solution_cell(identifier, name, name)
        source = {"cell_type": cell.cell_type, "locked": utils.is_locked(cell), "source": cell.source}
        book.update_or_create_source_cell(identifier, name, name, checksum=utils.compute_checksum(cell), **source)
    return {identifier: cell.metadata.nbgrader for identifier, cell in cells.items()}


def _write_item(item: Item, grade: api.Grade, comment: api.Comment) -> None:
    if isinstance(item, ExerciseResult):
        grade.auto_score = None if item.status == "grader_error" else round(item.credit * item.max_score, 4)
        comment.auto_comment = item.message
    else:
        grade.auto_score = 0 if item.answer == "" or not item.max_score else None
    grade.manual_score = None if item.marked_fraction is None else min(item.score, item.max_score)
    grade.extra_credit = max(item.score - item.max_score, 0) or None
    grade.needs_manual_grade = (grade.auto_score is None and grade.manual_score is None) or item.changed_since_marked
    comment.manual_comment = (item.mark.comment or None) if item.mark else None


def _write_lesson(book: api.Gradebook, lesson: MasterLesson, records: Sequence[Record], results: str) -> None:
    """In one transaction. The Gradebook's own methods commit after every row."""
    metadata, settings = _declare_lesson(book, lesson), lesson.course.settings
    notebook = book.find_notebook(lesson.name, lesson.name)
    grade_cells = {cell.name: cell.id for cell in notebook.grade_cells}
    solution_cells = {cell.name: cell.id for cell in notebook.solution_cells}
    students = {student.id: student for student in book.db.query(api.Student)}
    rows = selectinload(api.SubmittedAssignment.notebooks).options(
        selectinload(api.SubmittedNotebook.grades), selectinload(api.SubmittedNotebook.comments)
    )
    query = book.db.query(api.SubmittedAssignment).filter_by(assignment_id=notebook.assignment_id).options(rows)
    submissions = {submission.student_id: submission for submission in query}
    class_due = due_date(settings, lesson.name)
    with book.db.no_autoflush:
        for record in records:
            identifier = gradebook_id(record.student)
            student = students.get(identifier) or api.Student(id=identifier)
            # Neither formgrader's page nor `nbgrader export` quotes names.
            student.last_name = re.sub(r"""[<>&"'`,;\\]|^[-=+@\s]+""", " ", record.name).strip() or student.last_name
            submission = submissions.get(identifier) or api.SubmittedAssignment(
                assignment_id=notebook.assignment_id,
                student_id=identifier,
                notebooks=[api.SubmittedNotebook(notebook_id=notebook.id)],
            )
            book.db.add_all([student, submission])
            submission.timestamp = _naive_utc(submission_time(settings, record))
            own_due = due_date(settings, lesson.name, record.student)
            submission.extension = (own_due - class_due or None) if own_due and class_due else None
            handed_in = submission.notebooks[0]
            handed_in.late_submission_penalty = record.penalty
            grades = {grade.cell_id: grade for grade in handed_in.grades}
            comments = {comment.cell_id: comment for comment in handed_in.comments}
            for item in record.items:
                scored = grade_cells.get(TEST_PREFIX + item.name) or grade_cells.get(item.name)
                if scored and (answer := solution_cells.get(item.name)):
                    grade = grades.get(scored) or api.Grade(cell_id=scored, notebook=handed_in)
                    comment = comments.get(answer) or api.Comment(cell_id=answer, notebook=handed_in)
                    book.db.add_all([grade, comment])
                    _write_item(item, grade, comment)
            write_atomically(
                marking_copy(lesson.course.root, record), json.dumps(marking_notebook(record, metadata, results))
            )
    book.db.commit()


def export_gradebook(publication: Publication) -> None:
    course, results = publication.course, publication.folder.root
    # nbgrader runs `alembic` by name when it makes a gradebook.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", "")])
    if publication.marks.gradebook is None:
        publication.marks.gradebook = {}
        publication.follow_gradebook()
    publication.publish()
    # Another results folder may have used the same ids. It collects its marks before their rows are written over.
    others = {
        Shown.read(course.root, record).other_results(course.root, results) for record in publication.report.records
    }
    for other in filter(None, others):
        with open_results(course, ResultsFolder(other), skip_damaged=True) as theirs:
            theirs.publish()
    with api.Gradebook(f"sqlite:///{course.root / GRADEBOOK_FILE}", COURSE_ID) as book:
        for summary in publication.report.lessons:
            _write_lesson(
                book, course.select([summary.name])[0], summary.records, os.path.relpath(results.resolve(), course.root)
            )
    publication.follow_gradebook(adopt=False)
