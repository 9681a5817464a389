"""The Jinja environment. Everything is escaped unless a template says otherwise."""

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
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(prose=_prose, number=number, count=count, printable=printable)
    environment.globals["STATUS_WORDS"] = STATUS_WORDS
    return environment


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)
