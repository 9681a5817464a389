"""The page that one student gets back for one lesson. It stands alone, and has nothing meant for the instructor."""

from markupsafe import Markup
from msgspec.structs import replace

from autograder.classroom.ledger.views import Record, ScoredExercise, WrittenAnswer
from autograder.classroom.reports.html import render
from autograder.engine.results import ExerciseResult


def feedback_page(record: Record) -> str:
    """In the language that is being spoken."""
    return render("student_feedback.html", record=record, as_checked=as_checked, answer_html=answer_html)


def as_checked(exercise: ScoredExercise) -> ExerciseResult:
    """With the score that the checks gave, whatever the instructor has set."""
    return replace(exercise.result, score=exercise.result.credit * exercise.max_score)


def answer_html(answer: WrittenAnswer) -> Markup:
    from autograder.classroom.reports.safe_markdown import markdown_html

    return markdown_html(answer.answer or "", answer.pictures)
