"""The page that one student gets back for one lesson. It stands alone, and has nothing meant for the instructor."""

from markupsafe import Markup
from msgspec.structs import replace

from autograder.classroom.ledger.views import Record, Scored, ScoredExercise, WrittenAnswer
from autograder.classroom.reports.html import render
from autograder.common.messages import Text, authored, msg, sentences
from autograder.common.text import number, printable
from autograder.course.written_answers import in_words
from autograder.engine.results import ExerciseResult


def feedback_page(record: Record) -> str:
    """In the language that is being spoken."""
    return render(
        "student_feedback.html", record=record, shown_items=shown_items, as_checked=as_checked, answer_html=answer_html
    )


def feedback_text(record: Record) -> str:
    """The same in a few lines of plain text, for an LMS's comment box."""
    lines: list[Text] = [_score_line(msg("Total"), record.total, record.max_total)]
    exercises, written = shown_items(record)
    for item in [*exercises, *written]:
        if not item.voided:
            lines.append(sentences(_score_line(item.name, item.score, item.max_score), *_reasons(item)))
    lines += [adjustment.reason for adjustment in record.adjustments]
    if record.lateness and record.lateness.days:
        lines.append(record.lateness.note)
    return "\n".join(printable(line) for line in [*lines, *record.notes] if line)


def _score_line(name: Text, score: float, most: float) -> Text:
    return msg("{name}: {score} of {points}.", name=name, score=number(score), points=number(most))


def _reasons(item: Scored) -> list[Text]:
    reasons: list[Text] = []
    if isinstance(item, ScoredExercise) and not item.is_marked:
        reasons.append(item.result.cause or item.result.problem)
    if item.mark:
        reasons += [*(authored(tick.text) for tick in item.mark.ticks), item.mark.comment]
    return reasons


def shown_items(record: Record) -> tuple[list[ScoredExercise], list[WrittenAnswer]]:
    """Where no notebook could be read, a note says why, and only what the instructor has scored is worth a box."""
    return (
        [exercise for exercise in record.exercises if record.file or exercise.mark],
        [answer for answer in record.written if record.file or answer.mark],
    )


def as_checked(exercise: ScoredExercise) -> ExerciseResult:
    """With the score that the checks gave, whatever the instructor has set."""
    return replace(exercise.result, score=exercise.result.credit * exercise.max_score)


def answer_html(answer: WrittenAnswer) -> Markup:
    from autograder.classroom.reports.safe_markdown import markdown_html

    return markdown_html(in_words(answer.answer or ""), answer.pictures)
