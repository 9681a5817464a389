"""results/<student>/<lesson>.json, in the language that is being spoken. docs/formats.md describes the fields."""

from typing import Any

import msgspec

from autograder.classroom.ledger.entries import FORMAT, answer_digest
from autograder.classroom.ledger.views import Record, Scored, WrittenAnswer
from autograder.common.messages import authored
from autograder.engine.feedback_text import exported


def _marking(item: Scored) -> dict[str, Any]:
    mark = item.mark and {
        "fraction": item.mark.fraction,
        "comment": item.mark.comment,
        "answer": answer_digest(item.answer),
        "rubric": [str(authored(tick.text)) for tick in item.mark.ticks],
    }
    return {"mark": mark, "voided": item.voided}


def _written(answer: WrittenAnswer) -> dict[str, Any]:
    scores = {"name": answer.name, "score": answer.score, "max_score": answer.max_score, "answer": answer.answer}
    return scores | _marking(answer) | {"prompt": str(authored(answer.prompt)), "status": answer.status}


def result_json(record: Record) -> bytes:
    late = record.lateness
    content = {
        "format": FORMAT,
        "student": record.student,
        "name": record.name,
        "student_number": record.number,
        "section": record.section,
        "assignment": record.assignment,
        "title": str(authored(record.title)),
        "language": record.language,
        "status": record.status,
        "score": record.score,
        "max_score": record.max_score,
        "total": record.total,
        "max_total": record.max_total,
        "exercises": [exported(exercise.result) | _marking(exercise) for exercise in record.exercises],
        "written": [_written(answer) for answer in record.written],
        "adjustments": record.adjustments,
        "lateness": late
        and {"days": late.days, "penalty": late.penalty, "note": str(late.note), "unknown": late.unknown},
        "questions": [{"id": asked.id, "kind": asked.kind, "text": str(asked.text)} for asked in record.questions],
        "file": record.file,
        "submitted_at": record.submitted_at,
        "flagged_late": record.flagged_late,
        "came_with": record.came_with,
        "notes": list(map(str, record.notes)),
        "code": record.code,
        "made_from": record.made_from,
    }
    return msgspec.json.format(msgspec.json.encode(content), indent=1) + b"\n"
