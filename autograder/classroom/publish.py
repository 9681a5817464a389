"""Brings a results folder up to date: records first, then everything that derives from them."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from autograder.classroom.collect.roster import match_roster
from autograder.classroom.ledger.marks import MARKS_FILE, Marks
from autograder.classroom.ledger.model import Change, ClassNotes, Record
from autograder.classroom.ledger.scoring import change_between, settled
from autograder.classroom.ledger.store import Records, ResultsFolder
from autograder.classroom.reports.grades_csv import grades_csv
from autograder.classroom.reports.html import render
from autograder.classroom.reports.report import ClassReport
from autograder.common.errors import UserError
from autograder.common.files import write_atomically
from autograder.common.text import number
from autograder.course.folder import Course
from autograder.engine.results import Mark

NOTES_FILE = "class.json"


class Publication:
    """A results folder's contents, while its lock is held."""

    def __init__(self, course: Course, folder: ResultsFolder, records: Records) -> None:
        self.course = course
        self.folder = folder
        self.records = records
        self.notes = folder.load(NOTES_FILE, ClassNotes)
        self.marks = folder.load(MARKS_FILE, Marks)
        self.changes: list[Change] = []
        self._before = dict(records)
        self._saved: Records = {}
        self.follow_gradebook()

    def follow_gradebook(self, *, adopt: bool = True) -> None:
        self.marks.follow_gradebook(self.course.root, self.folder.root, self.records.values(), adopt=adopt)
        self._save_marks()

    def _save_marks(self) -> None:
        if self.marks != Marks() or (self.folder.root / MARKS_FILE).exists():
            self.folder.write(self.folder.root / MARKS_FILE, self.marks, durable=True)

    def save(self, record: Record) -> None:
        self.folder.save_record(record)
        write_atomically(self.folder.path_of(record, "feedback", ".html"), render("feedback.html", record=record))

    def add_saved(self, records: Iterable[Record]) -> None:
        self._saved = {(record.student, record.assignment): record for record in records}
        self.records |= self._saved

    def override(self, student: str, lesson: str, name: str, score: float | None, reason: str) -> None:
        record = self.records.get((student, lesson))
        if record is None:
            raise UserError(
                f"There is no result for {student!r} in {lesson!r}. Use the id and lesson as in grades.csv."
            )
        items = {item.name: item for item in settled(record, self.course, self.marks).items}
        if name not in items:
            raise UserError(f"{lesson} has no {name!r}. It has {', '.join(items)}.")
        item, points = items[name], self.course.select([lesson])[0].points(name)
        if score is not None and not (points and 0 <= score <= points):
            raise UserError(f"{name} is worth {number(points)} points, so {score:g} is not a possible score.")
        self.marks.override(record, item, None if score is None else Mark(score / points, reason, item.answer_digest))
        self._save_marks()

    def publish(self) -> None:
        positions = match_roster(self.notes.roster, {r.student: r.name for r in self.records.values()})
        self.changes = []
        for key in sorted(self.records):
            record = self.records[key] = settled(self.records[key], self.course, self.marks)
            if record.student in positions:
                record.name = self.notes.roster[positions[record.student]].name or record.name
            if record != self._saved.get(key):
                self.save(record)
                self._saved[key] = record
            if key in self._before and (change := change_between(self._before[key], record)):
                self.changes.append(change)
        self.notes.changes = self.changes or self.notes.changes
        self.folder.write(self.folder.root / NOTES_FILE, self.notes)
        self.report = ClassReport(
            self.course.settings, [self.records[key] for key in sorted(self.records)], self.notes, positions
        )
        write_atomically(self.folder.root / "grades.csv", grades_csv(self.report))
        write_atomically(self.folder.root / "index.html", render("report.html", report=self.report))


@contextmanager
def open_results(course: Course, folder: ResultsFolder, *, skip_damaged: bool = False) -> Iterator[Publication]:
    with folder.locked():
        yield Publication(course, folder, folder.records(skip_damaged=skip_damaged))


def open_existing(results: Path) -> AbstractContextManager[Publication]:
    return open_results(Course.here(), ResultsFolder.existing(results))
