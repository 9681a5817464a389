"""grades.csv: a row for each student and lesson."""

import csv
import io
import re

from autograder.classroom.ledger.model import Record
from autograder.classroom.reports.report import ClassReport
from autograder.common.text import one_line
from autograder.engine.results import Item

_FORMULA = re.compile(r"\s*[-=+@－＝＋＠]")


def _text(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula. Some split cells at semicolons."""
    text = re.sub(r";(?=[\s\"]*[-=+@])", ";'", one_line(text))
    return f"'{text}" if _FORMULA.match(text) else text


def _points(value: float) -> str:
    return f"{value:.4f}".rstrip("0").rstrip(".")


def _item(record: Record, item: Item) -> str:
    if item.voided:
        return "void"
    return "waiting" if item.name in record.waiting + record.ungraded else _points(item.score)


def grades_csv(report: ClassReport) -> bytes:
    items = dict.fromkeys(item.name for lesson in report.lessons for record in lesson.records for item in record.items)
    totals = ["score", "max_score", "days_late", "late_penalty", "total", "max_total"]
    text = io.StringIO()
    writer = csv.DictWriter(text, ["student", "name", "assignment", "status", *totals, *items, "comments", "notes"])
    writer.writeheader()
    for lesson in report.lessons:
        for record in lesson.records:
            unfinished = record.waiting or record.ungraded
            comments = (f"{item.name}: {item.mark.comment}" for item in record.items if item.mark and item.mark.comment)
            notes = dict.fromkeys([*report.reasons(record), record.lateness.note if record.lateness else ""])
            writer.writerow(
                {item.name: _item(record, item) for item in record.items}
                | {
                    "student": _text(record.student),
                    "name": _text(record.name),
                    "assignment": record.assignment,
                    "status": "waiting" if unfinished else "final",
                    "score": _points(record.score),
                    "max_score": _points(record.max_score),
                    "days_late": str(record.lateness.days or "") if record.lateness else "",
                    "late_penalty": _points(record.penalty),
                    "total": "waiting" if unfinished else _points(record.total),
                    "max_total": _points(record.max_total),
                    "comments": _text(" ".join(comments)),
                    "notes": _text(" ".join(notes).strip()),
                }
            )
        for entry in lesson.missing:
            student = _text(next(iter(entry.ids), ""))
            writer.writerow(
                {
                    "student": student,
                    "name": _text(entry.name),
                    "assignment": lesson.name,
                    "status": "missing",
                }
            )
    # Without the byte order mark, Excel reads the file in the system's own encoding.
    return text.getvalue().encode("utf-8-sig")
