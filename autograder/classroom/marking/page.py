"""Renders the marking page. The live page and an assistant's file are the same template and the same script."""

from pathlib import Path
from typing import Any

import msgspec
from markupsafe import Markup
from msgspec import Struct

from autograder.classroom.ledger.entries import FORMAT, new_id
from autograder.classroom.ledger.term import Term
from autograder.classroom.ledger.views import WrittenAnswer
from autograder.classroom.marking.sheets import Heading, Sheet
from autograder.classroom.reports.feedback import answer_html, as_checked
from autograder.classroom.reports.html import environment
from autograder.course.written_answers import in_words

TEMPLATES = Path(__file__).with_name("templates")
STORAGE_KEY = "name in browsers"


class Setup(Struct, kw_only=True):
    """What the page's script starts from."""

    format: int = FORMAT
    # Under which the browser keeps marks until they are safe elsewhere.
    storage: str
    marker: str
    headings: list[Heading]
    # An assistant's file holds one for each heading. The live page has none, and asks the server.
    sheets: list[Sheet] | None = None
    open_questions: int = 0


def storage_name(term: Term, holder: str) -> str:
    """Its own for each results folder, so that marks which a browser has kept never reach another term's."""
    name = term.remembered(STORAGE_KEY)
    if name is None:
        name = new_id()
        term.remember(STORAGE_KEY, name)
    return f"svmlab {name} {holder}"


def render(template: str, **values: Any) -> str:
    helpers = {"answer_html": answer_html, "as_checked": as_checked, "in_words": in_words}
    return environment(TEMPLATES).get_template(template).render(helpers | values)


def marking_page(setup: Setup) -> str:
    # Without a "<", nothing in the data can end the element that holds it.
    data = Markup(msgspec.json.encode(setup).decode().replace("<", "\\u003c"))
    return render("marking.html", data=data, is_live=setup.sheets is None)


def answer_panel(answer: WrittenAnswer) -> str:
    return render("answer.html", answer=answer)
