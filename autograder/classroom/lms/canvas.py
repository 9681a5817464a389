"""Canvas's gradebook export."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from autograder.classroom.ledger.model import Record
from autograder.classroom.lms.sheet import Filled, Line, fill_column, main_lesson, match_lines
from autograder.classroom.tables import Table, cell, read_table, squash
from autograder.common.errors import UserError
from autograder.course.folder import Course

_IDS = ("id", "sisuserid", "sisloginid", "integrationid")
_NAMES = ("student", "lastname", "firstname")
_MAXIMUM_ROW = "pointspossible"
_ASSIGNMENT = re.compile(r"(.*)[(（]\d+[)）]\s*", re.DOTALL)
# These are filled only on request, whatever lesson they mention.
_OTHER_WORK = re.compile(
    r"\b(quiz|exam|midterm|test|reading|discussion|attendance|survey)\b|テスト|試験|出席", re.IGNORECASE
)


def _lesson_named(heading: str, titles: Mapping[str, str]) -> str | None:
    """A number outweighs a topic, and the longest topic wins: "Hard margin" is not the lesson on the margin."""
    title = _ASSIGNMENT.sub(r"\1", heading)
    if numbered := re.search(r"lesson[\W_]*0*(\d+)", title, re.IGNORECASE):
        return next((lesson for lesson in titles if re.match(rf"0*{numbered[1]}\D", lesson)), None)
    matches = [
        (len(spelling), lesson)
        for lesson in titles
        for spelling in map(squash, (lesson, titles[lesson], lesson.partition("_")[2]))
        if spelling and spelling in squash(title)
    ]
    return max(matches)[1] if matches else None


def _choose(table: Table, assignments: Sequence[int], wanted: str) -> int:
    exact = [
        c
        for c in assignments
        if squash(wanted) in (squash(table.header[c]), squash(_ASSIGNMENT.sub(r"\1", table.header[c])))
    ]
    columns = exact or [column for column in assignments if squash(wanted) in squash(table.header[column])]
    if len(columns) != 1:
        raise UserError(f"--column {wanted!r} must match one of: {', '.join(table.header[c] for c in assignments)}.")
    return columns[0]


def fill_canvas(path: Path, records: Sequence[Record], course: Course, column: str | None) -> tuple[Table, Filled]:
    table = read_table(path, {*_IDS, *_NAMES, "section"}, "Student and ID, as in Canvas's gradebook export")
    ids, names = table.columns(_IDS), table.columns(_NAMES)
    maxima = next((row for row in table.body if _MAXIMUM_ROW in map(squash, row)), None)
    assignments = [index for index, heading in enumerate(table.header) if _ASSIGNMENT.fullmatch(heading)]
    if not ids or maxima is None or not assignments:
        lacking = (
            "ID column" if not ids else "Points Possible row" if maxima is None else "column such as 'Homework (12345)'"
        )
        raise UserError(f"{path} has no {lacking}. Use the file from Canvas's Grades page, under Export.")
    lines = [
        Line(row, " ".join(cell(row, c) for c in [ids[0], *names]), [cell(row, c) for c in ids])
        for row in table.body
        if row is not maxima and any(cell(row, c) for c in ids)
    ]
    matches = match_lines(table, lines, records)
    graded = sorted({record.assignment for record in records})
    titles = {name: lesson.outline.title for name, lesson in course.lessons.items()}
    named = {
        index: _lesson_named(table.header[index], titles)
        for index in assignments
        if not _OTHER_WORK.search(table.header[index])
    }
    if column:
        targets = {main_lesson(records, matches): [_choose(table, assignments, column)]}
    elif len(assignments) == 1 and list(named.values()) == [None]:
        targets = {main_lesson(records, matches): assignments}
    else:
        targets = {lesson: [c for c in named if named[c] == lesson] for lesson in graded if lesson in named.values()}
    if not targets or any(len(columns) > 1 for columns in targets.values()):
        headings = ", ".join(repr(table.header[index]) for index in assignments)
        raise UserError(
            f"Which of {headings} is for {' or '.join(graded)}? Say so with --column, and --lesson if need be."
        )
    filled = Filled()
    for lesson in graded:
        its_records = [record for record in records if record.assignment == lesson]
        if lesson in targets:
            [index] = targets[lesson]
            fill_column(table, index, cell(maxima, index), lines, matches, its_records, filled)
        else:
            filled.done.append(f"{lesson}: no column is named after it, so it was left out. See --column.")
    return table, filled
