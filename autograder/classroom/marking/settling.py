"""The live page's second panel: open questions and overrides, beside the student's work."""

import math
import unicodedata

from msgspec import Struct

from autograder.classroom.ledger.deciding import decide
from autograder.classroom.ledger.overriding import override
from autograder.classroom.ledger.term import Term
from autograder.classroom.marking.page import render
from autograder.common.errors import UserError
from autograder.common.messages import msg


class Place(Struct):
    """One student's lesson, or else a position in the list of open questions."""

    student: str = ""
    lesson: str = ""
    position: int = 0
    is_anonymous: bool = False


class Panel(Struct):
    html: str
    open_questions: int
    position: int


class Decision(Struct, tag="decision"):
    question: str
    choice: str
    value: str = ""


class Override(Struct, tag="override"):
    student: str
    lesson: str
    item: str
    score: str
    reason: str


class Withdrawal(Struct, tag="withdrawal"):
    student: str
    lesson: str
    item: str


Settlement = Decision | Override | Withdrawal


def settling_panel(term: Term, place: Place) -> Panel:
    everything = term.questions()
    position = max(0, min(place.position, len(everything) - 1))
    student, lesson = place.student, place.lesson
    if student:
        student = term.directory.find(student).student
        questions = [question for question in everything if (question.student, question.lesson) == (student, lesson)]
    else:
        questions = everything[position : position + 1]
        if questions:
            student, lesson = questions[0].student, questions[0].lesson
    html = render(
        "settling.html",
        place=place,
        position=position,
        count=len(everything),
        questions=questions,
        record=term.record(student, lesson) if student and lesson else None,
        people=term.people(),
        lessons=term.lessons(),
        lesson=lesson,
    )
    return Panel(html, len(everything), position)


def settle(term: Term, settlement: Settlement, by: str) -> None:
    match settlement:
        case Decision(identifier, choice, value):
            question = next((question for question in term.questions() if question.id == identifier), None)
            if question is None:
                raise UserError(msg("That question is no longer open."))
            decide(term, question, choice, value, by)
        case Override(student, lesson, item, score, reason):
            if not reason.strip():
                raise UserError(msg("Give a reason. The student reads it."))
            override(term, student, lesson, item, _number(score), reason, by)
        case Withdrawal(student, lesson, item):
            override(term, student, lesson, item, None, "", by)


def _number(typed: str) -> float:
    try:
        score = float(unicodedata.normalize("NFKC", typed).replace(",", "."))
    except ValueError:
        score = math.nan
    if not math.isfinite(score):
        raise UserError(msg("Type the score as a number, such as 1.5."))
    return score
