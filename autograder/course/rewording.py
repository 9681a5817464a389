"""Tells a supplied cell in a wording that was never recorded from one that a student has typed into.

    supplied   Why is the margin smaller?
    reworded   Why is teh margin smaller?
    typed in   Why is the margin smaller? Because w is longer.

Where the two cannot be told apart, the text counts as the student's, and a person reads it.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache
from itertools import groupby, islice

# A pasted picture, a word, or one character of a script that has no spaces.
_TOKEN = re.compile(r"data:image/\S+|[^\W\u3000-\u9fff]+|\S")
# So much of a supplied cell, in order, must be there for a cell to be a version of it.
MIN_SHARE_KEPT = 0.6
# A shorter text, such as "Explain.", may be anyone's.
MIN_TOKENS = 6
# Comparing takes quadratic time, and no supplied cell is near this long.
MAX_TOKENS = 2000
# A rewording adds fewer words than this where it replaces some.
MIN_TYPED_WORDS = 4


@dataclass(frozen=True)
class Version:
    """A cell, as a version of a supplied one."""

    original: str
    # What the student added at the end, or the whole cell if they typed into the middle.
    typed: str
    # Words were replaced by unlike ones: a rewording, or an answer written over the question.
    has_other_words: bool


def _places(text: str) -> list[re.Match[str]]:
    """A word typed twice counts once."""
    runs = groupby(islice(_TOKEN.finditer(text), MAX_TOKENS), key=lambda place: place[0])
    return [next(run) for _, run in runs]


@lru_cache(maxsize=2048)
def _tokens(supplied: str) -> tuple[list[str], frozenset[str]]:
    tokens = [place[0] for place in _places(supplied)]
    return tokens, frozenset(tokens)


def _words(tokens: list[str]) -> list[str]:
    return [token for token in tokens if token.isalnum()]


def _is_misspelt(added: list[str], removed: list[str]) -> bool:
    """A slip may also join two words, or split one."""
    return bool(get_close_matches("".join(added), [*removed, "".join(removed)], cutoff=MIN_SHARE_KEPT))


def _compare(source: str, original: str) -> Version | None:
    places = _places(source)
    old, new = _tokens(original)[0], [place[0] for place in places]
    matcher = SequenceMatcher(None, old, new, autojunk=False)
    if sum(block.size for block in matcher.get_matching_blocks()) < MIN_SHARE_KEPT * len(old):
        return None
    typed_at, has_other_words = [], False
    for change, old_start, old_end, start, end in matcher.get_opcodes():
        added, removed = _words(new[start:end]), _words(old[old_start:old_end])
        if change == "equal" or not added or _is_misspelt(added, removed):
            continue
        if not removed or len(added) - len(removed) >= MIN_TYPED_WORDS:
            typed_at.append((start, end))
        else:
            has_other_words = True
    if len(typed_at) == 1 and typed_at[0][1] == len(new):
        return Version(original, source[places[typed_at[0][0]].start() :], has_other_words)
    return Version(original, source if typed_at else "", has_other_words)


def version_of(source: str, supplied: Iterable[str]) -> Version | None:
    """None if the cell is like none of the supplied ones."""
    present = {place[0] for place in islice(_TOKEN.finditer(source), MAX_TOKENS)}

    def likeness(text: str) -> float:
        vocabulary = _tokens(text)[1]
        return len(present & vocabulary) / len(present | vocabulary)

    def is_candidate(text: str) -> bool:
        tokens, vocabulary = _tokens(text)
        return len(tokens) >= MIN_TOKENS and len(present & vocabulary) >= MIN_SHARE_KEPT * len(vocabulary)

    closest = max(filter(is_candidate, supplied), key=likeness, default=None)
    return None if closest is None else _compare(source, closest)
