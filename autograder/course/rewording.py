"""Tells a supplied cell in a wording that was never recorded from one that a student has typed into.

    supplied   Why is the margin smaller?
    reworded   Why is teh margin smaller?
    typed in   Why is the margin smaller? Because w is longer.

Where the two cannot be told apart, the text counts as the student's, and a person reads it.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache

# A pasted picture, a word, or one character of a script that has no spaces.
_TOKEN = re.compile(r"data:image/\S+|[^\W\u3000-\u9fff]+|\S")
# So much of a supplied cell, in order, must be there for a cell to be a version of it.
MIN_SHARE_KEPT = 0.6
# A shorter text, such as "Explain.", may be anyone's.
MIN_TOKENS = 6
# Comparing takes quadratic time, and no supplied cell is near this long.
MAX_TOKENS = 2000
# A correction adds fewer words than this in one place.
MIN_TYPED_WORDS = 4
# Text that was replaced by this many words may be an answer written over the question.
MIN_REWRITTEN_WORDS = 8
_AN_ANSWER_MAY_FOLLOW = frozenset(".?!:)*。？！：）")


@dataclass(frozen=True)
class Version:
    """A cell, as a version of a supplied one."""

    original: str
    # What the student added at the end, or the whole cell if they typed into the middle.
    typed: str
    is_much_rewritten: bool


@lru_cache(maxsize=2048)
def _tokens(supplied: str) -> tuple[list[str], frozenset[str]]:
    tokens = _TOKEN.findall(supplied)[:MAX_TOKENS]
    return tokens, frozenset(tokens)


def _words(tokens: list[str]) -> int:
    return sum(token.isalnum() for token in tokens)


def _compare(source: str, original: str) -> Version | None:
    places = [place for place, _ in zip(_TOKEN.finditer(source), range(MAX_TOKENS), strict=False)]
    old, new = _tokens(original)[0], [place[0] for place in places]
    matcher = SequenceMatcher(None, old, new, autojunk=False)
    if sum(block.size for block in matcher.get_matching_blocks()) < MIN_SHARE_KEPT * len(old):
        return None
    typed_at, is_much_rewritten = [], False
    for change, old_start, old_end, start, end in matcher.get_opcodes():
        if change == "equal":
            continue
        added, removed = _words(new[start:end]), _words(old[old_start:old_end])
        is_between_sentences = start == 0 or old_start == len(old) or new[start - 1] in _AN_ANSWER_MAY_FOLLOW
        if added - removed >= MIN_TYPED_WORDS or (change == "insert" and added and is_between_sentences):
            typed_at.append((start, end))
        is_much_rewritten |= added >= MIN_REWRITTEN_WORDS
    if len(typed_at) == 1 and typed_at[0][1] == len(new):
        return Version(original, source[places[typed_at[0][0]].start() :], is_much_rewritten)
    return Version(original, source if typed_at else "", is_much_rewritten)


def version_of(source: str, supplied: Iterable[str]) -> Version | None:
    """None if the cell is like none of the supplied ones."""
    present = set(_TOKEN.findall(source))

    def likeness(text: str) -> float:
        vocabulary = _tokens(text)[1]
        return len(present & vocabulary) / len(present | vocabulary)

    def is_candidate(text: str) -> bool:
        tokens, vocabulary = _tokens(text)
        return len(tokens) >= MIN_TOKENS and len(present & vocabulary) >= MIN_SHARE_KEPT * len(vocabulary)

    closest = max(filter(is_candidate, supplied), key=likeness, default=None)
    return None if closest is None else _compare(source, closest)
