"""Fills grades into a sheet that the instructor downloaded. No other cell changes."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from autograder.classroom.ledger.model import Record
from autograder.classroom.publish import open_existing
from autograder.classroom.reports.summary import listing
from autograder.classroom.tables import Table, cell, id_key
from autograder.common.errors import UserError
from autograder.common.files import write_atomically
from autograder.course.folder import Course

EXCUSED = "ex"


@dataclass(frozen=True)
class Line:
    """One student's row."""

    row: list[str]
    label: str
    # The ids that the sheet gives them, a position for each kind of id.
    ids: list[str]


@dataclass
class Filled:
    done: list[str] = field(default_factory=list)
    not_in_sheet: list[str] = field(default_factory=list)
    without_result: list[str] = field(default_factory=list)
    excused: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    used: list[Record] = field(default_factory=list)

    def describe(self) -> Iterator[str]:
        yield from self.done
        yield from listing("Graded, but not in the sheet", self.not_in_sheet, None)
        yield from listing("In the sheet without a result, and left as they were", self.without_result, None)
        yield from listing("Excused, and left as they were", self.excused, None)
        yield from listing("Other grades that were in the column, now replaced", self.replaced, None)
        stale = (f"{r.student} {r.assignment} {i.name}" for r in self.used for i in r.items if i.changed_since_marked)
        yield from listing("Marks on answers that have changed since", stale, None)
        unread = (f"{r.student} {r.assignment}" for r in self.used if not r.file)
        yield from listing("Handed in nothing that could be read, so given 0", unread, None)
        late = (f"{r.student} {r.assignment}" for r in self.used if r.lateness and r.lateness.unknown)
        yield from listing("Late by an unknown time, so without a penalty", late, None)

    def refuse_unfinished(self, *, unmarked_as_zero: bool) -> None:
        faults = (f"{r.student} {r.assignment}: {', '.join(r.ungraded)}" for r in self.used if r.ungraded)
        if lines := list(listing("The grader failed on these. Grade again, or use `svmlab override`", faults, None)):
            raise UserError("\n".join(["Nothing was written.", *lines]))
        waiting = (f"{r.student} {r.name} {r.assignment}: {', '.join(r.waiting)}" for r in self.used if r.waiting)
        if not unmarked_as_zero and (lines := list(listing("Students with written answers waiting", waiting, None))):
            raise UserError(
                "\n".join(["Nothing was written.", *lines, "Run `svmlab mark`, or add --unmarked-as-zero."])
            )


def read_maximum(table: Table, text: str, what: str) -> float:
    plain = unicodedata.normalize("NFKC", text).strip().lstrip("'")
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", plain):
        raise UserError(f"{table.path}: {what} is {text!r}, which can be read in two ways. Write it with two decimals.")
    with suppress(ValueError):
        if 0 < (points := float(plain.replace(",", "."))) < math.inf:
            return points
    raise UserError(f"{table.path}: {what} is {text!r}. It must be a number of points above 0.")


def match_lines(table: Table, lines: Sequence[Line], records: Sequence[Record]) -> dict[str, Line]:
    """By the one kind of id that matches most students, so that a number cannot match by accident in another."""
    students: dict[str, set[str]] = {}
    for record in records:
        students.setdefault(id_key(record.student), set()).add(record.student)
    kinds = range(len(lines[0].ids)) if lines else ()
    best = max(
        ([line.ids[kind] for line in lines] for kind in kinds),
        key=lambda ids: sum(id_key(i) in students for i in ids),
        default=[],
    )
    matches = {}
    for identifier, line in zip(best, lines, strict=True):
        owners = students.get(id_key(identifier), set())
        for student in owners if len(owners) == 1 else owners & {identifier}:
            if student in matches:
                raise UserError(f"{table.path}: the id {identifier} is in two rows.")
            matches[student] = line
    if not matches:
        raise UserError(f"No student in {table.path} has a result. Is it the sheet of the assignment that you graded?")
    return matches


def main_lesson(records: Sequence[Record], matches: dict[str, Line]) -> str:
    """The lesson that the sheet's students handed in. A few always hand in the wrong one."""
    totals = Counter(record.assignment for record in records if record.student in matches)
    usual = [lesson for lesson, total in totals.items() if total > len(matches) / 2]
    if len(usual) != 1:
        raise UserError(f"These students have results for {', '.join(sorted(totals))}. Choose with --lesson.")
    return usual[0]


def fill_column(
    table: Table,
    column: int,
    maximum: str,
    lines: Sequence[Line],
    matches: dict[str, Line],
    records: Sequence[Record],
    filled: Filled,
) -> None:
    heading, lesson = table.header[column].strip(), records[0].assignment
    points = read_maximum(table, maximum, f"the maximum of {heading!r}")
    texts = [maximum] if re.search("[.,]", maximum) else (text.strip() for row in table.body for text in row)
    decimal_mark = "," if any(re.fullmatch(r"\d+,\d\d?", text) for text in texts) else "."
    seen, written = set(), 0
    for record in records:
        line = matches.get(record.student)
        seen.add(id(line))
        if line is None:
            filled.not_in_sheet.append(f"{record.student} {record.name} ({lesson})")
        elif cell(line.row, column).casefold() == EXCUSED:
            filled.excused.append(f"{line.label} ({lesson})")
        else:
            grade = f"{points * record.total / record.max_total if record.max_total else 0:.2f}"
            line.row.extend([""] * (column + 1 - len(line.row)))
            before, line.row[column] = cell(line.row, column), grade.replace(".", decimal_mark)
            if before and before != line.row[column]:
                filled.replaced.append(f"{line.label}: {before} -> {line.row[column]}")
            filled.used.append(record)
            written += 1
    filled.without_result += [f"{line.label} ({lesson})" for line in lines if id(line) not in seen]
    filled.done.append(f"{lesson}: filled in {written} of {len(lines)} rows of {heading!r}, out of {points:g}.")


def export_sheet(
    results: Path,
    lesson: str | None,
    out: Path,
    unmarked_as_zero: bool,
    fill: Callable[[list[Record], Course], tuple[Table, Filled]],
) -> list[str]:
    """Writes the filled sheet, and gives what there is to say about it."""
    with open_existing(results) as publication:
        publication.publish()
    summaries = publication.report.lessons
    chosen = (
        [s for s in summaries if s.name == lesson]
        if lesson
        else [s for s in summaries if not s.is_incidental] or summaries
    )
    records = [record for summary in chosen for record in summary.records]
    if not records:
        raise UserError(f"{results} has no results for {lesson!r}.")
    table, filled = fill(records, publication.course)
    filled.refuse_unfinished(unmarked_as_zero=unmarked_as_zero)
    if out.suffix.lower() in (".xlsx", ".xls"):
        raise UserError(f"The filled sheet is CSV, as the LMS wants it. Name it {out.stem}.csv.")
    write_atomically(out, table.to_csv(table.body, range(len(table.header))))
    left_out = [s.name for s in summaries if s not in chosen and not lesson]
    notes = [
        f"{name} was left out: it seems not to have been set yet. To export it, give --lesson." for name in left_out
    ]
    return [*filled.describe(), *notes, f"Wrote {out}."]
