"""What stands in place of a solution in a student version, in the notebook's language."""

import re
from collections.abc import Iterable

from autograder.common.languages import ENGLISH, speaking
from autograder.common.messages import Message, msg
from autograder.course.notebook import NotebookCell

TEXT_STUB = msg("YOUR ANSWER HERE")
CODE_COMMENT = msg("YOUR CODE HERE")

_OPENING = re.compile(r"open_lesson\(([^)]{0,200})\)")
_LANGUAGE = re.compile(r"""language\s*=\s*["']([a-z]{2,3}(?:_[A-Za-z]+)?)["']""")


def language_of(cells: Iterable[NotebookCell]) -> str:
    """As the set-up cell says. Empty if that is gone."""
    for cell in cells:
        if cell.is_code and (opening := _OPENING.search(cell.source)):
            language = _LANGUAGE.search(opening[1])
            return language[1] if language else ENGLISH
    return ""


def spellings(stub: Message, language: str) -> set[str]:
    with speaking(language):
        return {stub.template, str(stub)}


def is_code_stub(source: str, language: str) -> bool:
    """Whether the last function in it has nothing but a docstring and the stub."""
    comment = "|".join(map(re.escape, spellings(CODE_COMMENT, language)))
    stub = rf"""(?:\A|(?:\"\"\"|'''|:)\n) *# (?:{comment})\n *raise NotImplementedError\(\)\s*\Z"""
    return bool(re.search(stub, source))
