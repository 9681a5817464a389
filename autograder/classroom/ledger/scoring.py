"""Derives a record's scores from its results, the marks and today's settings."""

from msgspec.structs import replace

from autograder.classroom.ledger.lateness import lateness
from autograder.classroom.ledger.marks import Marks
from autograder.classroom.ledger.model import Change, Record
from autograder.common.text import number
from autograder.course.folder import Course
from autograder.course.points import apply_points

_REASONS = {
    "answers": "the answers changed",
    "checks": "the checks or the seed changed",
    "limits": "the limits changed",
}


def settled(record: Record, course: Course, marks: Marks) -> Record:
    lesson = course.lessons.get(record.assignment)
    if lesson is None:
        return record
    record = replace(record, exercises=list(map(replace, record.exercises)), written=list(map(replace, record.written)))
    for item in record.items:
        item.mark = marks.get(record, item)
        apply_points(item, lesson)
    for answer in record.written:
        answer.status = (
            "marked" if answer.marked_fraction is not None else "blank" if answer.answer == "" else "waiting"
        )
    record.score = round(sum(exercise.score for exercise in record.exercises), 4)
    record.max_score = round(sum(exercise.max_score for exercise in record.exercises), 4)
    record.max_total = round(sum(item.max_score for item in record.items), 4)
    record.lateness = lateness(course.settings, record)
    record.total = round(sum(item.score for item in record.items) - record.penalty, 4)
    return record


def change_between(old: Record, new: Record) -> Change | None:
    before = {item.name: item for item in old.items}
    moved = [(before[i.name], i) for i in new.items if i.name in before and before[i.name].score != i.score]
    if not moved and (old.total, old.max_total) == (new.total, new.max_total):
        return None
    reasons = [words for source, words in _REASONS.items() if old.made_from.get(source) != new.made_from.get(source)]
    if old.max_total != new.max_total or any(was.max_score != now.max_score for was, now in moved):
        reasons.append("the points changed")
    if any(was.mark != now.mark for was, now in moved):
        reasons.append("a mark changed")
    if old.penalty != new.penalty:
        reasons.append(f"the late penalty went from {number(old.penalty)} to {number(new.penalty)}")
    details = ", ".join(f"{now.name} {number(was.score)} to {number(now.score)}" for was, now in moved)
    reason = "; ".join(reasons) or "it was graded again"
    return Change(new.student, new.assignment, old.total, new.total, f"{reason} ({details})" if details else reason)
