"""The class list: who is enrolled, and under what name."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from autograder.classroom.ledger.model import RosterEntry
from autograder.classroom.tables import cell, id_key, read_table, squash
from autograder.common.errors import UserError
from autograder.common.text import one_line

_IDS = (
    *(
        "id",
        "studentid",
        "identifier",
        "userid",
        "canvasid",
        "studentnumber",
        "studentno",
        "idnumber",
        "学籍番号",
    ),
    *(
        "学生番号",
        "学生id",
        "sisuserid",
        "sisloginid",
        "username",
        "login",
        "ユーザ名",
        "email",
        "emailaddress",
        "メールアドレス",
    ),
)
_NAMES = (
    "name",
    "fullname",
    "studentname",
    "氏名",
    "学生氏名",
    "氏名漢字",
    "漢字氏名",
    "学生名",
    "名前",
    "姓名",
    "フルネーム",
)
_NAME_PARTS = ("firstname", "givenname", "lastname", "surname", "familyname", "姓", "名")
# Names in Canvas's sheet, and ids in svmlab's own.
_EITHER = ("student",)
_NOT_STUDENTS = {"pointspossible", "total", "totals", "合計", "studenttest", "teststudent"}


def read_roster(path: Path) -> list[RosterEntry]:
    table = read_table(
        path, {*_IDS, *_NAMES, *_NAME_PARTS, *_EITHER}, "a column such as ID, Student ID, Name or 学籍番号"
    )
    ids, names = table.columns(_IDS), table.columns(_NAMES)[:1] or table.columns(_NAME_PARTS)
    if names or not ids:
        ids = table.columns(_EITHER) + ids
    else:
        names = table.columns(_EITHER)
    entries: dict[str, RosterEntry] = {}
    for row in table.body:
        name = " ".join(one_line(" ".join(cell(row, column) for column in names)).split())
        entry = RosterEntry([one_line(cell(row, column)) for column in ids if cell(row, column)], name)
        first = next(text for text in row if text.strip())
        # A footnote fills one cell of a wider table.
        is_note = len(ids) + len(names) > 1 and not name and len(entry.ids) == 1 and len(first.split()) > 2
        if squash(first) in _NOT_STUDENTS or first.startswith(("#", "```")) or is_note or not (entry.ids or name):
            continue
        known = entries.setdefault(id_key(entry.ids[0]) if entry.ids else f"row {len(entries)}", entry)
        if squash(known.name) != squash(name):
            raise UserError(f"{path}: the id {entry.ids[0]} is given to both {known.name} and {name}.")
    if not entries:
        raise UserError(f"{path} lists no students.")
    return list(entries.values())


def _spellings(name: str) -> set[str]:
    """Canvas writes "Sato, Hana" in its sheet, and satohana in file names."""
    words = re.split(r"[\s,]+", name)
    return {squash("".join(words[start:] + words[:start])) for start in range(len(words))} - {""}


def match_roster(roster: Sequence[RosterEntry], students: Mapping[str, str]) -> dict[str, int]:
    """Each student's position in the roster: by id, or else by a name that only one person has."""
    by_id, by_name = defaultdict(set), defaultdict(set)
    for position, entry in enumerate(roster):
        for identifier in entry.ids:
            by_id[id_key(identifier)].add(position)
        for spelling in _spellings(entry.name):
            by_name[spelling].add(position)
    named = {position for name in students.values() for position in by_name[squash(name)]}
    matches = {}
    for student, name in students.items():
        same_id, same_name = by_id[id_key(student)], by_name[squash(name or student)]
        # Moodle's participant ids are small numbers, which may equal someone else's student number.
        is_coincidence = name and same_id.isdisjoint(same_name) and (same_name or same_id & named)
        positions = same_name if is_coincidence else same_id or same_name
        if len(positions) == 1:
            matches[student] = min(positions)
    return matches
