"""The late penalty."""

import math
from datetime import UTC, datetime, timedelta

from autograder.classroom.ledger.model import Lateness, Record
from autograder.common.text import count, number
from autograder.course.due_dates import due_date, time_setting
from autograder.course.settings import Settings


def submission_time(settings: Settings, record: Record) -> datetime | None:
    given = settings.lesson(record.assignment).submitted.get(record.student)
    where = f"lessons.{record.assignment}.submitted.{record.student}"
    return record.submitted_at if given is None else time_setting(settings, given, where)


def lateness(settings: Settings, record: Record) -> Lateness | None:
    due, submitted = due_date(settings, record.assignment, record.student), submission_time(settings, record)
    if submitted is None and record.flagged_late:
        return Lateness(
            note="Marked late in the download, which carries no time, so no penalty was applied.",
            unknown=True,
        )
    if due is None:
        return None
    if submitted is None:
        return Lateness(note="The download carries no time of submission, so no late penalty was applied.")
    days = math.ceil((submitted.astimezone(UTC).replace(microsecond=0) - due.astimezone(UTC)) / timedelta(days=1))
    if days <= 0:
        return None
    earned = sum(item.score for item in record.items)
    penalty = round(min(earned, days * settings.late_percent_per_day / 100 * record.max_total), 4)
    times = f"Handed in {submitted.astimezone(due.tzinfo):%Y-%m-%d %H:%M}, due {due:%Y-%m-%d %H:%M %Z}"
    return Lateness(days, penalty, f"{times}: {count(days, 'day')} late, {number(penalty)} points off.")
