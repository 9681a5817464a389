"""The Jinja environment. Everything is escaped unless a template says otherwise."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from autograder.common.languages import current_language
from autograder.common.messages import Text, msg, plural
from autograder.common.text import number, printable
from autograder.engine.results import STATUS_WORDS


def prose(text: Text) -> Markup:
    """Shows `this` as code, and nothing else as markup."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(printable(text)))))


def new_environment(*folders: Path) -> Environment:
    """For the templates in these folders, which may use the self-check's own."""
    environment = Environment(
        loader=FileSystemLoader([*folders, Path(__file__).with_name("templates")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(prose=prose, number=number, printable=printable)
    environment.globals.update(STATUS_WORDS=STATUS_WORDS, msg=msg, plural=plural, language=current_language)
    return environment


_environment = cache(new_environment)


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)
