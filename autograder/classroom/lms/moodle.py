"""Moodle's offline grading worksheet."""

import re
from collections.abc import Sequence
from pathlib import Path

from autograder.classroom.ledger.model import Record
from autograder.classroom.lms.sheet import Filled, Line, fill_column, main_lesson, match_lines, read_maximum
from autograder.classroom.tables import Table, cell, read_table
from autograder.common.errors import UserError

_PARTICIPANT = ("identifier", "id", "identifiant", "identificador", "identificativo")
_OTHER_IDS = ("idnumber", "idナンバー", "username", "ユーザ名", "emailaddress", "メールアドレス")
_NAMES = ("fullname", "フルネーム", "氏名", "姓名")
_GRADE = ("grade", "評点", "評定")
_MAXIMUM = ("maximumgrade", "最大評点", "最大評定")


def _grade_and_maximum(table: Table, rows: Sequence[list[str]]) -> tuple[int, int]:
    if (grade := table.columns(_GRADE)) and (maximum := table.columns(_MAXIMUM)):
        return grade[0], maximum[0]
    # In any language, the maximum is the same number in every row and the grade comes before it.
    values = [{cell(row, column) for row in rows} for column in range(len(table.header))]
    constant = [c for c, seen in enumerate(values) if len(seen) == 1 and re.fullmatch(r"\d+[.,]\d\d", min(seen))]
    has_participants = all(re.fullmatch(r"\D+\d+", cell(row, 0)) for row in rows)
    if len(constant) != 1 or not has_participants or table.columns(_MAXIMUM):
        raise UserError(
            f"{table.path} has no Grade and Maximum Grade. Use the assignment's 'Download grading worksheet'."
        )
    return constant[0] - 1, constant[0]


def fill_moodle(path: Path, records: Sequence[Record]) -> tuple[Table, Filled]:
    headings = {*_PARTICIPANT, *_OTHER_IDS, *_NAMES, *_GRADE, *_MAXIMUM}
    table = read_table(path, headings, "Identifier and Grade, as in Moodle's grading worksheet")
    participant = next(iter(table.columns(_PARTICIPANT)), 0)
    lines = []
    for row in table.body:
        if number := re.fullmatch(r"\D*(\d+)", cell(row, participant)):
            label = " ".join([number[1], *(cell(row, column) for column in table.columns(_NAMES))])
            lines.append(Line(row, label, [number[1], *(cell(row, column) for column in table.columns(_OTHER_IDS))]))
    matches = match_lines(table, lines, records)
    grade, maximum = _grade_and_maximum(table, [line.row for line in lines])
    maxima = {cell(line.row, maximum) for line in lines} - {""}
    if len({read_maximum(table, text, repr(table.header[maximum])) for text in maxima}) != 1:
        raise UserError(f"{path}: {table.header[maximum]!r} must be one number for everyone, but is {sorted(maxima)}.")
    lesson, filled = main_lesson(records, matches), Filled()
    fill_column(table, grade, max(maxima), lines, matches, [r for r in records if r.assignment == lesson], filled)
    return table, filled
