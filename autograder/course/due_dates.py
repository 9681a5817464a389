"""Times in the settings: due dates and extensions."""

import re
import warnings
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from autograder.common.errors import UserError
from autograder.course.settings import SETTINGS_FILE, Settings

# Other abbreviations are ambiguous: CST, IST and BST each name several zones.
_ZONES = {"JST": timezone(timedelta(hours=9))}
_END_OF_DAY = time(23, 59, 59)
# The parser fills in what is missing from a default, so two defaults show whether anything was.
_UNLIKE_DAYS = datetime(2000, 1, 1), datetime(2004, 3, 2)
_YEAR_FIRST = re.compile(r"\d{4}[-/.]\d|.*[A-Za-z]{3}.*\b\d{4}\b")


def parse_time(value: Any, zone: tzinfo | None) -> datetime:
    """A day means its last second. Raises ValueError rather than guess."""
    if isinstance(value, str):
        from dateutil import parser

        if not _YEAR_FIRST.match(value.strip()):
            raise ValueError("write the year first, as in 2027-01-31 23:59")
        try:
            with warnings.catch_warnings(action="error"):
                has_time = ":" in value or re.search(r"\d ?[ap]m", value, re.IGNORECASE)
                text = re.sub(r"(?:UTC|GMT)(?=[-+])", "", value)
                parsed, other = (parser.parse(text, default=day, tzinfos=_ZONES) for day in _UNLIKE_DAYS)
            if parsed != other:
                raise ValueError("give the year, the month and the day")
            value = parsed if has_time else parsed.date()
        except (Warning, OverflowError):
            raise ValueError("write the time zone as an offset, such as +09:00") from None
    if not isinstance(value, date):
        raise ValueError("write a date and time, as in 2027-01-31 23:59:00")
    moment = value if isinstance(value, datetime) else datetime.combine(value, _END_OF_DAY)
    if moment.tzinfo is None and zone is None:
        raise ValueError(
            f'it has no time zone. Add an offset, or put timezone = "Asia/Tokyo" at the top of {SETTINGS_FILE}'
        )
    moment = moment if moment.tzinfo else moment.replace(tzinfo=zone)
    if not 2000 <= moment.year < 3000 or moment.utcoffset() is None:
        raise ValueError("the year is out of range")
    return moment


def time_setting(settings: Settings, value: Any, where: str) -> datetime:
    try:
        return parse_time(value, ZoneInfo(settings.timezone) if settings.timezone else None)
    except ValueError as error:
        raise UserError(f"{SETTINGS_FILE}: {where} = {value}: {error}.") from None


def due_date(settings: Settings, lesson: str, student: str | None = None) -> datetime | None:
    policy = settings.lesson(lesson)
    extension = policy.extensions.get(student or "", 0)
    where = f"lessons.{lesson}.extensions.{student}"
    if policy.due is None:
        return None
    due = time_setting(settings, policy.due, f"lessons.{lesson}.due")
    if type(extension) not in (int, float):
        return max(due, time_setting(settings, extension, where))
    if not 0 <= extension <= 1000:
        raise UserError(f"{SETTINGS_FILE}: {where} = {extension}: give a date, or from 0 to 1000 days.")
    return due + timedelta(days=extension)


def check_times(settings: Settings, lesson: str) -> None:
    policy = settings.lesson(lesson)
    if policy.extensions and policy.due is None:
        raise UserError(f"{SETTINGS_FILE}: lessons.{lesson} has extensions but no due date.")
    for student in (None, *policy.extensions):
        due_date(settings, lesson, student)
    for student, value in policy.submitted.items():
        time_setting(settings, value, f"lessons.{lesson}.submitted.{student}")
