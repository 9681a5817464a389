"""Markdown from students and markers as HTML that can do nothing and hides nothing.

Formulas and pictures are drawn, and so are a few plain tags such as <sub>. Any other HTML is shown as the text that it
is, so that `a<b and c>d` reads as it was meant. A sanitiser then checks the whole.
"""

import base64
import html
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import unquote

import nh3
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from autograder.classroom.reports import formulas
from autograder.classroom.reports.pictures import picture_address
from autograder.common.messages import Message, msg
from autograder.common.text import printable

# Otherwise one picture, named a thousand times, would make a page of gigabytes.
MAX_PICTURES = 30
MAX_SHOWN_ADDRESS_CHARACTERS = 200

_PLAIN_TAGS = {"b", "i", "u", "em", "strong", "sub", "sup", "br"}
_MARKDOWN_TAGS = {"p", "a", "img", "s", "code", "pre", "blockquote", "hr", "ul", "ol", "li", "mark"}
_MARKDOWN_TAGS |= {"h1", "h2", "h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td"}
_BARE_TAG = re.compile(r"</?([a-z]+) ?/?>")
_IMAGE_TAG = re.compile(r"""<img\b[^>]*?\ssrc=["']?((?:attachment|data):[^"'>]+)""", re.IGNORECASE)


@dataclass
class _Pictures:
    attached: Mapping[str, bytes]
    shown: int = 0

    def html(self, address: str, description: str) -> str:
        if self.shown >= MAX_PICTURES:
            return _notice(msg("Only the first {count} pictures are shown.", count=MAX_PICTURES))
        data = self._data(unquote(address))
        if data is None:
            name = f"{description} {unquote(address)}".strip()[:MAX_SHOWN_ADDRESS_CHARACTERS]
            return _notice(msg("This picture is not inside the notebook: {name}", name=name))
        self.shown += 1
        if source := picture_address(data):
            return f'<img src="{source}" alt="{html.escape(description)}">'
        return _notice(msg("A picture here cannot be shown. Look in the notebook itself."))

    def _data(self, address: str) -> bytes | None:
        scheme, _, rest = address.partition(":")
        if scheme == "data":
            with suppress(ValueError):
                return base64.b64decode(rest.partition(",")[2])
        return self.attached.get(rest) if scheme == "attachment" else None


def _notice(text: Message) -> str:
    return f"<mark>{html.escape(str(text))}</mark>"


def _image(_renderer: Any, tokens: Sequence[Token], index: int, _options: Any, context: dict[str, _Pictures]) -> str:
    return context["pictures"].html(str(tokens[index].attrs["src"]), tokens[index].content)


def _tag(_renderer: Any, tokens: Sequence[Token], index: int, _options: Any, context: dict[str, _Pictures]) -> str:
    tag = tokens[index].content
    if image := _IMAGE_TAG.match(tag):
        return context["pictures"].html(image[1], "")
    bare = _BARE_TAG.fullmatch(tag)
    return tag if bare and bare[1] in _PLAIN_TAGS else html.escape(tag)


def _formula(_renderer: Any, tokens: Sequence[Token], index: int, _options: Any, _context: Any) -> str:
    return formulas.formula_html(tokens[index].content.strip(), is_block=tokens[index].type != "math_inline")


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Any other link stays text. An address without a scheme is let through for the notice about its picture."""
        return ":" not in url or url.lower().startswith(("http://", "https://", "attachment:", "data:image/"))


@cache
def _parser() -> MarkdownIt:
    # Link definitions and blocks of HTML would take text out of sight.
    parser = _Parser("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    parser.disable(["html_block", "reference"])
    parser.use(dollarmath_plugin, double_inline=True).disable("math_block")
    parser.add_render_rule("image", _image)
    parser.add_render_rule("html_inline", _tag)
    for kind in ("math_inline", "math_inline_double"):
        parser.add_render_rule(kind, _formula)
    return parser


def _only_web_links(_tag_name: str, attribute: str, value: str) -> str | None:
    return None if attribute == "href" and not value.lower().startswith("http") else value


@cache
def _sanitiser() -> nh3.Cleaner:
    attributes = {"a": {"href"}, "img": {"src", "alt"}, "ol": {"start"}}
    return nh3.Cleaner(
        tags=_PLAIN_TAGS | _MARKDOWN_TAGS | formulas.TAGS,
        attributes=attributes | dict.fromkeys(formulas.TAGS, formulas.ATTRIBUTES),
        attribute_filter=_only_web_links,
        url_schemes={"http", "https", "data"},
        set_tag_attribute_values={"a": {"target": "_blank"}},
    )


def markdown_html(text: str, pictures: Mapping[str, bytes] | None = None) -> Markup:
    """`pictures` are those that the text names as `attachment:NAME`."""
    rendered = _parser().render(formulas.between_dollars(printable(text)), {"pictures": _Pictures(pictures or {})})
    return Markup(_sanitiser().clean(rendered))
