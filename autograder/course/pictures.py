"""Takes the pictures out of a student's text, so that the text stays short and each picture whole.

An attachment, a picture pasted as text and a plot all become `![](attachment:NAME)`. The name is made from the
picture's bytes, so an answer whose picture has changed is a changed answer.
"""

import base64
import re
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import quote, unquote

from autograder.common.files import digest
from autograder.course.notebook import NotebookCell, as_mapping, as_text

_SVG = "image/svg+xml"
_SUFFIXES = {
    "image/png": "png",
    "image/jpeg": "jpg",
    "image/jpg": "jpg",
    "image/gif": "gif",
    "image/webp": "webp",
    "image/bmp": "bmp",
    _SVG: "svg",
}
_BASE64 = "[A-Za-z0-9+/=%]++"
# The data may be wrapped over lines only if a bracket or a quote shows where it ends.
_INLINE = re.compile(rf"""data:(image/[\w.+-]+);base64,({_BASE64}(?:\s+{_BASE64})*+(?=\s*[)"'>])|{_BASE64})""")
_REFERENCE = re.compile(r"attachment:([0-9a-f]+\.\w+)")
_ANY_PICTURE = re.compile(r"\s*(?:!\[[^\]\n]{0,200}\]\([^)]*\)?|<img\b[^>]*>?)")


def _decoded(text: str) -> bytes:
    try:
        # Extra padding is ignored, and missing padding is common.
        return base64.b64decode(text + "==")
    except ValueError:
        return b""


class Album:
    """The pictures found so far in one notebook."""

    def __init__(self) -> None:
        self.pictures: dict[str, bytes] = {}

    def _keep(self, media_type: str, data: bytes) -> str:
        name = f"{digest(data)}.{_SUFFIXES.get(media_type, 'img')}"
        self.pictures[name] = data
        return f"attachment:{name}"

    def _keep_bundle(self, bundle: Any) -> str | None:
        """A bundle has one thing in several media types."""
        for media_type, value in as_mapping(bundle).items():
            if media_type.startswith("image/"):
                text = as_text(value)
                is_markup = media_type == _SVG and "<" in text
                return self._keep(media_type, text.encode() if is_markup else _decoded(text))
        return None

    def take_from(self, text: str, cell: NotebookCell) -> str:
        """Part of the cell's text, with its pictures renamed or moved out."""
        bundles = {f"attachment:{form}": bundle for name, bundle in cell.attachments.items() for form in _forms(name)}
        if used := sorted((reference for reference in bundles if reference in text), key=len, reverse=True):
            renamed = {reference: self._keep_bundle(bundles[reference]) or reference for reference in used}
            text = re.sub("|".join(map(re.escape, used)), lambda found: renamed[found[0]], text)
        return _INLINE.sub(lambda found: self._keep(found[1], _decoded(unquote(found[2]))), text)

    def plots_of(self, cell: NotebookCell) -> Iterator[str]:
        for output in cell.outputs:
            if reference := self._keep_bundle(as_mapping(output).get("data")):
                yield f"![]({reference})"


def _forms(name: str) -> set[str]:
    """Editors differ in whether they escape a space or a Japanese letter in a picture's name."""
    return {name, quote(name, errors="replace"), name.replace(" ", "%20")}


def picture_names(text: str) -> list[str]:
    return _REFERENCE.findall(text)


def pictures_in(text: str, pictures: Mapping[str, bytes]) -> dict[str, bytes]:
    return {name: pictures[name] for name in picture_names(text) if name in pictures}


def without_pictures(text: str) -> str:
    return _ANY_PICTURE.sub("", text).strip()
