"""The figures of the class report."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import quote

from autograder.classroom.ledger.model import ClassNotes, Record, RosterEntry
from autograder.classroom.ledger.store import folder_name
from autograder.classroom.tables import squash
from autograder.course.settings import Settings
from autograder.engine.results import STATUS_WORDS, ExerciseResult

HISTOGRAM_BARS = 10


@dataclass(frozen=True)
class CommonMistake:
    students: int
    record: Record
    result: ExerciseResult


@dataclass(frozen=True)
class Attention:
    student: str
    lesson: str
    reason: str
    record: Record | None = None


def percent(record: Record) -> float:
    return 100 * record.score / record.max_score if record.max_score else 0


class LessonSummary:
    def __init__(self, records: Sequence[Record], missing: Sequence[RosterEntry]) -> None:
        self.name, self.title = records[0].assignment, records[0].title
        self.records = records
        # Not yet set: most of its notebooks came along with another lesson, or were not started.
        idle = (r.came_with or all(e.status == "not_attempted" for e in r.exercises) for r in records)
        self.is_incidental = sum(map(bool, idle)) > len(records) / 2
        self.missing = [] if all(record.came_with for record in records) else missing
        self.median = statistics.median(map(percent, records))
        self.full_marks = sum(record.score == record.max_score for record in records)
        self.waiting = sum(len(record.waiting) for record in records)
        self.without_time = sum(bool(r.lateness and not r.lateness.days) for r in records)
        bars = Counter(min(int(percent(record) * HISTOGRAM_BARS / 100), HISTOGRAM_BARS - 1) for record in records)
        self.histogram = [bars[bar] for bar in range(HISTOGRAM_BARS)]
        self.statuses: dict[str, Counter[str]] = defaultdict(Counter)
        made = defaultdict(list)
        for record in records:
            for result in record.exercises:
                self.statuses[result.name][result.status] += 1
                if result.mistake:
                    made[result.name, result.mistake].append((record, result))
        mistakes = (
            CommonMistake(len(cases), *min(cases, key=lambda case: len(case[1].answer or "")))
            for cases in made.values()
        )
        self.mistakes = sorted(mistakes, key=lambda mistake: -mistake.students)


class ClassReport:
    def __init__(
        self, settings: Settings, records: Sequence[Record], notes: ClassNotes, positions: Mapping[str, int]
    ) -> None:
        self.settings = settings
        self.records = records
        self.notes = notes
        self.positions = positions
        self.students: dict[str, dict[str, Record]] = defaultdict(dict)
        by_lesson = defaultdict(list)
        for record in records:
            self.students[record.student][record.assignment] = record
            by_lesson[record.assignment].append(record)
        self.lessons = [LessonSummary(its, self._missing(its)) for _, its in sorted(by_lesson.items())]
        versions = Counter((record.assignment, record.made_from.get("checks")) for record in records)
        self._usual_checks = dict(version for version, _ in reversed(versions.most_common()))
        self.attention = list(self._attention())
        self.ungraded = [file for files in notes.ungraded.values() for file in files]

    def _missing(self, records: Sequence[Record]) -> list[RosterEntry]:
        present = {self.positions.get(record.student) for record in records}
        # One of two namesakes may be either. They are flagged, but not called missing.
        unplaced = {squash(r.name) for r in records if r.name and r.student not in self.positions}
        return [e for at, e in enumerate(self.notes.roster) if at not in present and squash(e.name) not in unplaced]

    @staticmethod
    def link(record: Record) -> str:
        return f"feedback/{quote(folder_name(record.student), safe='')}/{quote(record.assignment)}.html"

    def reasons(self, record: Record) -> Iterator[str]:
        yield from record.notes
        yield from (f"{name} {STATUS_WORDS['grader_error']}. Grade again, or override it." for name in record.ungraded)
        yield from (
            f"{item.name} has changed since it was marked." for item in record.items if item.changed_since_marked
        )
        lost = (answer for answer in record.written if answer.answer is None and answer.status == "waiting")
        yield from (f"No answer to {answer.name} could be found. Look in the notebook itself." for answer in lost)
        yield from (
            f"{e.name} uses a library that is not allowed."
            for e in record.exercises
            if e.mistake == "forbidden-library"
        )
        if record.came_with:
            yield f"It came in the download for {record.came_with}."
        if record.lateness and record.lateness.unknown:
            yield record.lateness.note
        if record.made_from.get("checks") != self._usual_checks[record.assignment]:
            yield "Graded under other checks or another seed than most of the class. Grade everyone again."
        if self.notes.roster and record.student not in self.positions:
            yield "Not on the roster, or on it under a name that is not unique."

    def _attention(self) -> Iterator[Attention]:
        for record in self.records:
            if reasons := " ".join(self.reasons(record)):
                yield Attention(record.student, record.assignment, reasons, record)
        for lesson in self.lessons:
            policy = self.settings.lesson(lesson.name)
            for student in sorted(policy.extensions.keys() | policy.submitted.keys()):
                if lesson.name not in self.students.get(student, ()):
                    yield Attention(
                        student,
                        lesson.name,
                        "The settings give this id a time, but no work came in under it.",
                    )
