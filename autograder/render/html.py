"""The Jinja environment. Everything is escaped unless a template says otherwise."""

import base64
import hashlib
import re
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from autograder.record.model import STATUS_WORDS
from autograder.text import count, number, printable


def _prose(text: str) -> Markup:
    """Shows `this` as code, and nothing else as markup."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(printable(text)))))


@cache
def _question(markdown: str) -> Markup:
    """A question's Markdown, with its formulas as MathML so that the page needs no script."""
    from latex2mathml.converter import convert

    pieces = re.split(r"\$\$?(.+?)\$\$?", re.sub(r"^#+ ", "", markdown, flags=re.MULTILINE), flags=re.DOTALL)
    html = "".join(convert(piece) if index % 2 else _prose(piece) for index, piece in enumerate(pieces))
    return Markup(re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", html).replace("\n\n", "<br>"))


def _source_hash(template: str) -> Markup:
    """For the content security policy, which lets this one script run and no other."""
    return Markup(f"sha256-{base64.b64encode(hashlib.sha256(render(template).encode()).digest()).decode()}")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(prose=_prose, question=_question, number=number, count=count, printable=printable)
    environment.globals.update(STATUS_WORDS=STATUS_WORDS, source_hash=_source_hash)
    return environment


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)
