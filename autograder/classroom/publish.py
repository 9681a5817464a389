"""Opens a results folder, and writes from the ledger whichever of its files are out of date."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from autograder.classroom.ledger.database import open_database
from autograder.classroom.ledger.folder import (
    FEEDBACK,
    LEDGER_FILE,
    RESULTS,
    existing_results,
    feedback_path,
    result_path,
)
from autograder.classroom.ledger.marks_file import import_if_changed, write_marks_file
from autograder.classroom.ledger.term import Term
from autograder.classroom.ledger.views import Record
from autograder.classroom.reports.class_report import report_page
from autograder.classroom.reports.feedback import feedback_page
from autograder.classroom.reports.grades_csv import grades_csv
from autograder.classroom.reports.term_csv import term_csv
from autograder.classroom.result_json import result_json
from autograder.common.errors import UserError
from autograder.common.files import write_atomically
from autograder.common.languages import speaking
from autograder.common.messages import Text, msg
from autograder.course.folder import Course
from autograder.course.settings import SETTINGS_FILE

REPORT_FILE = "index.html"


def course_of(results: Path) -> Course:
    """The current folder's, unless the results folder is a course itself, as the demo's is."""
    if not (results / SETTINGS_FILE).exists():
        return Course.here()
    course = Course(results)
    course.check_settings()
    return course


def _start_ledger(term: Term, *, may_be_empty: bool) -> None:
    term.database.create()
    if any(term.root.glob(f"{RESULTS}/*/*.json")):
        from autograder.classroom.ledger.format_1 import migrate

        if migrate(term):
            print(
                msg("Moved the results in {folder} into {file}.", folder=term.root, file=LEDGER_FILE), file=sys.stderr
            )
            return
    if not may_be_empty:
        text = msg(
            "{folder} has no {file} with results in it. Put back a copy, or grade the downloads again.",
            folder=term.root,
            file=LEDGER_FILE,
        )
        raise UserError(text)


@contextmanager
def open_results(course: Course, path: Path, *, create: bool = False) -> Iterator[Term]:
    """No other command can use the folder meanwhile. What was changed is saved at the end, unless there is an error."""
    root = path if create else existing_results(path)
    with open_database(root) as database, speaking(course.settings.language):
        term = Term(course, root, database)
        if database.is_new:
            _start_ledger(term, may_be_empty=create)
        import_if_changed(term)
        yield term


def _write_record(root: Path, record: Record) -> None:
    write_atomically(result_path(root, record.student, record.assignment), result_json(record))
    write_atomically(feedback_path(root, record.student, record.assignment), feedback_page(record))


def _remove_record(root: Path, student: str, lesson: str) -> None:
    """The student's id has changed, or their only score was withdrawn."""
    for path in (result_path(root, student, lesson), feedback_path(root, student, lesson)):
        path.unlink(missing_ok=True)
        with suppress(OSError):
            path.parent.rmdir()


def _refused(write: Callable[[], object]) -> list[Text]:
    """Windows lets nobody replace a file that Excel has open. That is no reason to leave the others unwritten."""
    try:
        write()
    except PermissionError as error:
        text = msg(
            "{path} could not be written. Close it if another program has it open, and run the command again. "
            "Nothing is lost.",
            path=error.filename2 or error.filename,
        )
        return [text]
    return []


def publish_records(term: Term, places: Iterable[tuple[str, str]]) -> list[Text]:
    """Each place is a student and a lesson."""
    problems = []
    for student, lesson in places:
        record, must_write = term.settle(student, lesson)
        if not must_write:
            continue
        write = (
            partial(_write_record, term.root, record) if record else partial(_remove_record, term.root, student, lesson)
        )
        with speaking((record and record.language) or term.course.settings.language):
            refusals = _refused(write)
        if not refusals:
            term.standings.mark_published(student, lesson)
        problems += refusals
    return problems


def publish(term: Term) -> list[Text]:
    """Gives a sentence for each file that could not be written. The next call tries those again."""
    import_if_changed(term)
    # No file may show what the ledger could still lose.
    term.database.commit()
    problems = _refused(partial(write_marks_file, term))
    if not all((term.root / folder).is_dir() for folder in (RESULTS, FEEDBACK)):
        term.standings.mark_unpublished(term.standings.places())
    problems += publish_records(term, [(student, lesson) for student, lesson, _ in term.pending()])
    term.database.set_fact("changes", term.changes())
    term.database.commit()
    pages = {"grades.csv": grades_csv(term), "term.csv": term_csv(term), REPORT_FILE: report_page(term).encode()}
    for name, content in pages.items():
        problems += _refused(partial(write_atomically, term.root / name, content))
    return problems
