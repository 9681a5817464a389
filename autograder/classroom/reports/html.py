"""Renders the instructor's pages and the feedback pages."""

import base64
import hashlib
import re
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from autograder.selfcheck.html import new_environment, prose


@cache
def _question(markdown: str) -> Markup:
    """A question's Markdown, with its formulas as MathML so that the page needs no script."""
    from latex2mathml.converter import convert

    pieces = re.split(r"\$\$?(.+?)\$\$?", re.sub(r"^#+ ", "", markdown, flags=re.MULTILINE), flags=re.DOTALL)
    html = "".join(convert(piece) if index % 2 else prose(piece) for index, piece in enumerate(pieces))
    return Markup(re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", html).replace("\n\n", "<br>"))


def _source_hash(template: str) -> Markup:
    """For the content security policy, which lets this one script run and no other."""
    return Markup(f"sha256-{base64.b64encode(hashlib.sha256(render(template).encode()).digest()).decode()}")


@cache
def _environment() -> Environment:
    environment = new_environment(Path(__file__).with_name("templates"))
    environment.filters.update(question=_question)
    environment.globals.update(source_hash=_source_hash)
    return environment


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)
