"""Stores marks, rubric edits and decisions. Nothing here changes or deletes one."""

import math
from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from autograder.classroom.ledger.database import Database, placeholders, to_json
from autograder.classroom.ledger.entries import FORMAT, Decision, Entries, Mark, RubricEdit
from autograder.common.errors import UserError
from autograder.common.files import digest
from autograder.common.messages import msg

Kind = TypeVar("Kind", Mark, RubricEdit, Decision)

_LISTS = {"marks": Mark, "rubric_edits": RubricEdit, "decisions": Decision}


def _refuse_impossible(entries: Entries) -> None:
    for mark in entries.marks:
        place = "/".join([mark.person, mark.lesson, mark.item or mark.kind])
        # Beside ticks, the fraction may correct their sum in either direction.
        leeway = sum(abs(tick.share) for tick in mark.ticks)
        highest = math.inf if mark.extra_credit else 1 + leeway
        if mark.fraction is not None and not -leeway <= mark.fraction <= highest:
            text = msg(
                "The mark for {place} has the fraction {fraction:g}. It is a share of the points, from 0 to 1.",
                place=place,
                fraction=mark.fraction,
            )
            raise UserError(text)
        if mark.points is not None and mark.kind not in ("bonus", "adjustment"):
            raise UserError(msg("The mark for {place} has points, which only a bonus or adjustment has.", place=place))


class Journal:
    def __init__(self, database: Database) -> None:
        self.database = database

    def add(self, entries: Entries) -> Entries:
        """Gives those that were new."""
        _refuse_impossible(entries)
        return Entries(
            marks=self._add_each(entries.marks),
            rubric_edits=self._add_each(entries.rubric_edits),
            decisions=self._add_each(entries.decisions),
        )

    def _add_each(self, entries: Sequence[Kind]) -> list[Kind]:
        added = []
        sql = "SELECT data FROM entries WHERE id = ?"
        for entry in entries:
            stored = self.database.values(type(entry), sql, entry.id)
            if stored and stored != [entry]:
                # It was edited by hand, which makes it a second opinion.
                entry = replace(entry, id=digest(to_json(entry)))
                stored = self.database.values(type(entry), sql, entry.id)
            if not stored:
                columns = (entry.id, type(entry).__name__, getattr(entry, "person", ""), entry.lesson, to_json(entry))
                self.database.run("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", *columns)
                added.append(entry)
        return added

    def all(self, kind: type[Kind]) -> list[Kind]:
        return self.database.values(kind, "SELECT data FROM entries WHERE kind = ? ORDER BY rowid", kind.__name__)

    def has(self, identifier: str) -> bool:
        return bool(self.database.column("SELECT 1 FROM entries WHERE id = ?", identifier))

    def marks(self, keys: Sequence[str], lesson: str) -> list[Mark]:
        sql = f"SELECT data FROM entries WHERE kind = 'Mark' AND person IN ({placeholders(keys)}) AND lesson = ?"
        return self.database.values(Mark, sql, *keys, lesson)

    def places(self) -> list[tuple[str, str]]:
        """Each student and lesson that has a mark."""
        sql = "SELECT DISTINCT student, lesson FROM entries JOIN owners ON key = person WHERE kind = 'Mark'"
        return self.database.run(sql).fetchall()

    def __len__(self) -> int:
        return self.database.column("SELECT coalesce(max(rowid), 0) FROM entries")[0]

    def as_file(self) -> bytes:
        """An `Entries` with one entry on each line, put together without decoding any."""
        parts = [b'{\n"format": %d' % FORMAT]
        for name, kind in _LISTS.items():
            lines = self.database.joined(",\n", "SELECT data FROM entries WHERE kind = ? ORDER BY rowid", kind.__name__)
            parts += [b',\n"%b": [\n' % name.encode(), lines, b"\n]"]
        return b"".join([*parts, b"\n}\n"])
