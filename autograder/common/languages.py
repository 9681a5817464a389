"""Which language is being spoken, and the gettext catalogues that translate into it."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from autograder.common.files import digest, write_atomically

ENGLISH = "en"
LANGUAGE_CODE = "^[a-z]{2,3}(_[A-Za-z]+)?$"
# A folder with a catalogue for each language, such as locale/ja.po.
LOCALE_FOLDER = "locale"
# svmlab's own messages. The handout has only the students'.
STUDENTS_CATALOGUES = Path(__file__).with_name(LOCALE_FOLDER)
INSTRUCTORS_CATALOGUES = Path(__file__).parents[1] / LOCALE_FOLDER
PARAGRAPH_BREAK = re.compile(r"\n[ \t]*\n\s*")

_spoken: ContextVar[str | None] = ContextVar("language", default=None)
_default_language = ENGLISH
_catalogue_folders = [STUDENTS_CATALOGUES, INSTRUCTORS_CATALOGUES]


def current_language() -> str:
    return _spoken.get() or _default_language


def set_default_language(language: str) -> None:
    """For the whole process, threads included: the course's language, or the open notebook's."""
    global _default_language
    _default_language = language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """For one student's feedback, in a class that may be mixed."""
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def add_catalogues(folder: Path) -> None:
    """Makes a lesson's own translations available."""
    if folder not in _catalogue_folders:
        _catalogue_folders.append(folder)


def catalogue_path(folder: Path, language: str) -> Path:
    return folder / f"{language}.po"


def _compile(source: bytes) -> bytes:
    """Empty if it is damaged."""
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import PoFileError, read_po

    compiled = io.BytesIO()
    try:
        write_mo(compiled, read_po(io.BytesIO(source), abort_invalid=True))
    except (PoFileError, ValueError, LookupError):
        return b""
    return compiled.getvalue()


def _compiled(path: Path) -> bytes:
    """Compiling takes longer than most commands, so the result is kept as Python keeps compiled code."""
    source = path.read_bytes()
    kept, stamp = path.with_name("__pycache__") / f"{path.stem}.compiled", digest(source).encode()
    with suppress(OSError):
        if (data := kept.read_bytes()).startswith(stamp):
            return data.removeprefix(stamp)
    compiled = _compile(source)
    # The folder may be read-only.
    with suppress(OSError):
        write_atomically(kept, stamp + compiled, durable=True)
    return compiled


@cache
def _catalogue(folder: Path, language: str) -> NullTranslations:
    """A catalogue that is absent or damaged translates nothing. The audit says what is wrong with it."""
    try:
        compiled = _compiled(catalogue_path(folder, language))
        return GNUTranslations(io.BytesIO(compiled)) if compiled else NullTranslations()
    except (OSError, ValueError, LookupError):
        return NullTranslations()


def _catalogues() -> Iterator[NullTranslations]:
    language = current_language()
    if language != ENGLISH:
        yield from (_catalogue(folder, language) for folder in _catalogue_folders)


def translate(text: str) -> str:
    """A lesson's prose is translated paragraph by paragraph. What no catalogue has stays in its own language."""
    if current_language() == ENGLISH or not text:
        return text
    for catalogue in _catalogues():
        if (translated := catalogue.gettext(text)) != text:
            return translated
    paragraphs = PARAGRAPH_BREAK.split(text.strip())
    return "\n\n".join(map(translate, paragraphs)) if len(paragraphs) > 1 else text


def translate_plural(one: str, many: str, count: int) -> str:
    english = one if count == 1 else many
    for catalogue in _catalogues():
        if (translated := catalogue.ngettext(one, many, count)) != english:
            return translated
    return english
