"""What people add to the ledger. Entries are appended and never changed, so merging two histories is their union."""

import secrets
from datetime import UTC, datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from autograder.authoring.rubrics import RubricItem
from autograder.common.files import digest

FORMAT = 2

# A "mark" is a marker's, on a written answer. An "override" stands above it, or above the checks. The other three
# are for a lesson as a whole.
MarkKind = Literal["mark", "override", "total", "bonus", "adjustment"]
Name = Annotated[str, Meta(min_length=1)]


class Entry(Struct, kw_only=True, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    id: Name
    by: str = ""
    at: Annotated[datetime, Meta(tz=True)] | None = None


class Mark(Entry, kw_only=True, frozen=True):
    """One with no score and no comment withdraws those that it replaces."""

    # The id under which the work came in. See `Sender.key`.
    person: Name
    lesson: Name
    # Empty for the lesson as a whole.
    item: str = ""
    kind: MarkKind = "mark"
    # The digest of the answer that it was given for, or of the attempt if it is for the whole lesson.
    answer: str = ""
    # Of the item's points, so that it survives reweighting. The ticked items add to it.
    fraction: float | None = None
    ticks: list[RubricItem] = []
    # For the lesson as a whole.
    points: float | None = None
    comment: str = ""
    # The marks that its author had seen. Two that replace neither each other nor agree are an open question.
    replaces: list[str] = []
    # For an override of an exercise: the digest of all the code that it needed, and what the checks gave it.
    code: str = ""
    credit: float | None = None
    # Only nbgrader's extra credit may take `fraction` past 1.
    extra_credit: bool = False

    @property
    def has_score(self) -> bool:
        return self.fraction is not None or self.points is not None or bool(self.ticks)


class RubricEdit(Entry, kw_only=True, frozen=True):
    lesson: Name
    item: Name
    rubric_item: RubricItem


class Decision(Entry, kw_only=True, frozen=True):
    """The answer to an open question."""

    question: Name
    kind: str
    choice: str
    value: str = ""
    person: str = ""
    lesson: str = ""


class Entries(Struct, kw_only=True, forbid_unknown_fields=True):
    """marks.json, and what an assistant sends back."""

    format: int = FORMAT
    marks: list[Mark] = []
    rubric_edits: list[RubricEdit] = []
    decisions: list[Decision] = []


# Before an id that may be of any kind. Format 1 and nbgrader do not say whether 4102 is Canvas's or a folder's name.
ANY_SENDER = "id:"


def answer_digest(answer: str | None) -> str:
    return digest(answer or "")


def new_id() -> str:
    return secrets.token_hex(12)


def now() -> datetime:
    return datetime.now(UTC)


def oldest_first(entry: Entry) -> tuple[float, str]:
    """A sort key that does not depend on the order in which histories were merged."""
    return entry.at.timestamp() if entry.at else 0, entry.id
