"""Reads the times in a sheet, which Moodle writes out in the instructor's language.

Tuesday, 13 April 2027, 9:00 PM      Dienstag, 13. April 2027, 21:00      2027年 04月 13日(火曜日) 21:00
"""

import re
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Any

from autograder.common.messages import Message, msg

# The last two numbers, or three with seconds.
_CLOCK = re.compile(r"(?<!\d)(\d{1,2}) ?[:.h時时시] ?(\d\d)(?::(\d\d))?(?!.*\d)")
_AFTERNOON = re.compile(r"(?<![a-z])p\.? ?m\b|午後|下午|晚上|오후")
_MORNING = re.compile(r"(?<![a-z])a\.? ?m\b\.?(?! ?\d)|午前|上午|오전")
_WORD = re.compile(r"[^\d\s,.()/:'’-]+")
# Tried first, since Babel takes a second to load all its languages.
_USUAL_LANGUAGES = ("en", "de", "es", "fr", "pt", "it", "nl", "ru", "pl", "tr", "ca", "cs", "sv", "fi")
# Shorter words are fillers, such as "de", "at" and "Uhr".
_SHORTEST_WEEKDAY = 4


class UnclearTime(ValueError):
    def __init__(self, text: str, reason: Message) -> None:
        self.text, self.reason = text, reason


@dataclass(frozen=True)
class _Parts:
    text: str
    # Those of the date.
    numbers: list[int]
    words: set[str]
    clock: time
    is_dotted: bool


def _unreadable(text: str) -> UnclearTime:
    return UnclearTime(text, msg("It cannot be read as a date and a time."))


def _parts(text: str) -> _Parts:
    plain = unicodedata.normalize("NFKC", text).casefold()
    clock = _CLOCK.search(plain)
    if not clock:
        raise _unreadable(text)
    hour, minute, second = (int(number or 0) for number in clock.groups())
    if _AFTERNOON.search(plain) and hour < 12:
        hour += 12
    elif _MORNING.search(plain) and hour == 12:
        hour = 0
    day = plain[: clock.start()]
    try:
        numbers, moment = [int(number) for number in re.findall(r"\d+", day)], time(hour, minute, second)
    except ValueError:
        raise _unreadable(text) from None
    return _Parts(text, numbers, set(_WORD.findall(day)), moment, "." in day)


def _date(year: int, month: int, day: int) -> date | None:
    with suppress(ValueError, OverflowError):
        return date(year + 2000 if year < 100 else year, month, day)
    return None


def _languages() -> Iterator[str]:
    from babel.localedata import locale_identifiers

    yield from _USUAL_LANGUAGES
    yield from sorted(name for name in locale_identifiers() if "_" not in name or name == "sr_Latn")


def _dates_in(language: str, times: Collection[_Parts]) -> dict[str, date]:
    """Those that fit. The weekday must too: "listopad" is October in Croatian, and November in Polish."""
    from babel import Locale

    def names(calendar: Any) -> dict[str, int]:
        forms = (calendar[use][width] for use in ("format", "stand-alone") for width in ("wide", "abbreviated"))
        words = ((_WORD.findall(name.casefold()), number) for form in forms for number, name in form.items())
        return {max(its, key=len): number for its, number in words if its}

    locale = Locale.parse(language)
    months, weekdays = names(locale.months), names(locale.days)
    dates = {}
    for parts in times:
        day, year = parts.numbers[::-1] if parts.numbers[0] > 31 else parts.numbers
        for word in sorted(parts.words & months.keys(), key=len, reverse=True):
            found = _date(year, months[word], day)
            others = parts.words - {word}
            has_no_weekday = all(len(other) < _SHORTEST_WEEKDAY for other in others)
            if found and (has_no_weekday or found.weekday() in map(weekdays.get, others)):
                dates[parts.text] = found
                break
    return dates


def _with_month_names(times: Collection[_Parts]) -> dict[str, date]:
    dates: dict[str, date] = {}
    for language in _languages() if times else ():
        dates |= _dates_in(language, [parts for parts in times if parts.text not in dates])
        if len(dates) == len(times):
            break
    return dates


def _with_month_numbers(times: Collection[_Parts]) -> dict[str, date | None]:
    """A spreadsheet may have written the day or the month first. The whole column shows which, or nothing does."""
    dates = {parts.text: _date(*parts.numbers) for parts in times if parts.numbers[0] > 31}
    others = [parts for parts in times if parts.text not in dates]
    day_first = {parts.text: _date(*parts.numbers[::-1]) for parts in others}
    month_first = {parts.text: _date(parts.numbers[2], *parts.numbers[:2]) for parts in others}
    if all(parts.is_dotted for parts in others) or not all(month_first.values()):
        return dates | day_first
    if all(day_first.values()) and day_first != month_first:
        unclear = next(text for text in day_first if day_first[text] != month_first[text])
        raise UnclearTime(unclear, msg("Either the day or the month may come first."))
    return dates | month_first


def read_times(texts: Collection[str]) -> dict[str, datetime]:
    """Of one column. A time has a zone only if its text has one."""
    times, written = {}, []
    for text in dict.fromkeys(texts):
        with suppress(ValueError):
            if ":" in text:
                times[text] = datetime.fromisoformat(text)
                continue
        written.append(_parts(text))
    dates = _with_month_numbers([parts for parts in written if len(parts.numbers) == 3])
    dates |= _with_month_names([parts for parts in written if len(parts.numbers) == 2])
    for parts in written:
        if not (day := dates.get(parts.text)):
            raise _unreadable(parts.text)
        times[parts.text] = datetime.combine(day, parts.clock)
    return times
