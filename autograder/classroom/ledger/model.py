"""The record of one student's work on one lesson. docs/formats.md describes the stored JSON."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from autograder.engine.results import ExerciseResult, Item

FORMAT = 1


class WrittenResult(Item, kw_only=True):
    prompt: str
    status: Literal["blank", "waiting", "marked"] = "waiting"


class Lateness(Struct):
    days: int = 0
    penalty: float = 0.0
    note: str = ""
    # Late, or possibly so, by an amount that is not known.
    unknown: bool = False


class Record(Struct, kw_only=True):
    format: int = FORMAT
    student: str
    name: str = ""
    assignment: str
    title: str = ""
    # The exercises alone. `total` adds the written answers and takes off the penalty.
    score: float = 0.0
    max_score: float = 0.0
    total: float = 0.0
    max_total: float = 0.0
    exercises: list[ExerciseResult]
    written: list[WrittenResult] = []
    lateness: Lateness | None = None
    file: str = ""
    submitted_at: datetime | None = None
    flagged_late: bool = False
    # The lesson that the LMS download was for, if that was another.
    came_with: str = ""
    # About the submission as a whole, for the student and the instructor.
    notes: list[str] = []
    code: list[str] = []
    # Digests of what the result was made from: answers, checks, limits.
    made_from: dict[str, str] = {}

    @property
    def items(self) -> list[Item]:
        return [*self.exercises, *self.written]

    @property
    def penalty(self) -> float:
        return self.lateness.penalty if self.lateness else 0.0

    @property
    def waiting(self) -> list[str]:
        return [answer.name for answer in self.written if answer.status == "waiting" and answer.max_score]

    @property
    def ungraded(self) -> list[str]:
        """Exercises that the grader's own fault left without a score."""
        return [
            e.name for e in self.exercises if e.status == "grader_error" and e.marked_fraction is None and not e.voided
        ]


class Ungraded(Struct):
    """A file that matches no student or no lesson."""

    file: str
    student: str
    reason: str


class Change(Struct):
    student: str
    assignment: str
    before: float
    after: float
    reason: str


class RosterEntry(Struct):
    ids: list[str]
    name: str


class ClassNotes(Struct):
    """What belongs to no one record."""

    format: int = FORMAT
    roster: list[RosterEntry] = []
    # By the folder or zip that they came in, and its lessons.
    ungraded: dict[str, list[Ungraded]] = {}
    changes: list[Change] = []
