"""What the live marking page asks of the ledger. Each request opens it anew, so other commands can run meanwhile."""

import secrets
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any

import msgspec
from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from autograder.classroom.ledger.entries import Entries, answer_digest
from autograder.classroom.ledger.term import Term
from autograder.classroom.marking.page import Setup, answer_panel, marking_page, storage_name
from autograder.classroom.marking.settling import Place, Settlement, settle, settling_panel
from autograder.classroom.marking.sheets import headings, sheet_of, written_answer
from autograder.classroom.reports.html import markdown
from autograder.common.errors import UserError
from autograder.common.messages import Text, msg

# The page's policy is in the page itself. These can only be given as headers.
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


def _json(value: Any) -> Response:
    return Response(msgspec.json.encode(value), mimetype="application/json")


def _refusal(text: Text, status: int) -> Response:
    return Response(str(text), status, mimetype="text/plain")


def make_app(
    open_term: Callable[[], AbstractContextManager[Term]],
    lessons: Sequence[str],
    *,
    token: str,
    marker: str,
    on_change: Callable[[], None],
) -> Flask:
    app = Flask(__name__, static_folder=None)

    # No cookie is used, because a browser sends a cookie to every other port of the same machine.
    @app.before_request
    def require_token() -> Response | None:
        if secrets.compare_digest(request.args.get("token", "").encode(), token.encode()):
            return None
        return _refusal(msg("Open the address that `svmlab mark` printed last. It is new at each start."), 403)

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    app.register_error_handler(UserError, lambda error: _refusal(error.text, 409))
    app.register_error_handler(msgspec.MsgspecError, lambda error: _refusal(str(error), 400))
    app.register_error_handler(HTTPException, lambda error: _refusal(error.name, error.code))
    for failure in (OSError, sqlite3.Error):
        app.register_error_handler(failure, lambda error: _refusal(str(error), 503))

    @app.get("/")
    def page() -> str:
        with open_term() as term:
            setup = Setup(
                storage=storage_name(term, "live"),
                marker=marker,
                headings=headings(term, lessons),
                open_questions=len(term.questions()),
            )
        return marking_page(setup)

    @app.get("/sheet")
    def sheet() -> Response:
        lesson, item = request.args["lesson"], request.args["item"]
        with open_term() as term:
            if (lesson, item) not in {(heading.lesson, heading.item) for heading in headings(term, lessons)}:
                raise UserError(msg("{lesson} has no question {item} to mark.", lesson=lesson, item=item))
            return _json(sheet_of(term, lesson, item, term.records(lesson)))

    @app.get("/answer")
    def answer() -> Response:
        with open_term() as term:
            record = term.record(request.args["student"], request.args["lesson"])
        written = written_answer(record, request.args["item"]) if record else None
        if written is None or answer_digest(written.answer) != request.args["digest"]:
            raise UserError(msg("New work was graded after this page was opened. Reload the page."))
        return _json(answer_panel(written))

    @app.post("/markdown")
    def preview() -> Response:
        return _json(str(markdown(msgspec.json.decode(request.data, type=str))))

    @app.post("/entries")
    def save() -> Response:
        entries = msgspec.json.decode(request.data, type=Entries)
        with open_term() as term:
            term.add(entries)
        on_change()
        return _json(None)

    @app.post("/panel")
    def panel() -> Response:
        with open_term() as term:
            return _json(settling_panel(term, msgspec.json.decode(request.data, type=Place)))

    @app.post("/settle")
    def settle_one() -> Response:
        with open_term() as term:
            settle(term, msgspec.json.decode(request.data, type=Settlement), by=marker)
        on_change()
        return _json(None)

    return app
