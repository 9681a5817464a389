"""What the engine says of one answer."""

from typing import Literal

from msgspec import Struct

from autograder.common.files import digest
from autograder.common.messages import Text

Status = Literal["passed", "failed", "not_attempted", "error", "limit", "grader_error"]
STATUS_WORDS: dict[Status, str] = {
    "passed": "passed",
    "failed": "failed",
    "not_attempted": "not attempted",
    "error": "raised an error",
    "limit": "ran past a limit",
    "grader_error": "could not be graded",
}


class CriterionResult(Struct):
    sentence: str
    # Of the exercise's points.
    share: float
    # None for an edge case while the ordinary case is wrong: its failure would say nothing about the edge.
    holds: bool | None
    earned: bool


class Example(Struct):
    """A case on which the answer went wrong, as text."""

    arguments: dict[str, str]
    results: dict[str, str]


class Finding(Struct):
    """A cause, or a place in the student's code that was shown to matter."""

    label: str | None
    # In the cell that holds the answer.
    line: int | None
    text: Text


class Mark(Struct):
    """What the instructor said. A score is a fraction of the item's points, so that it survives reweighting."""

    fraction: float | None
    comment: str
    # The digest of the answer that was marked.
    answer: str


class Item(Struct, kw_only=True):
    name: str
    score: float = 0.0
    max_score: float = 0.0
    answer: str | None = None
    mark: Mark | None = None
    voided: bool = False

    @property
    def answer_digest(self) -> str:
        return digest(self.answer or "")

    @property
    def marked_fraction(self) -> float | None:
        return self.mark.fraction if self.mark else None

    @property
    def changed_since_marked(self) -> bool:
        return self.mark is not None and self.mark.answer != self.answer_digest


class ExerciseResult(Item, kw_only=True):
    status: Status
    mistake: str | None = None
    message: str = ""
    # The fraction that the checks awarded.
    credit: float = 0.0
    # The parts of `message`.
    problem: str = ""
    cause: str = ""
    example: Example | None = None
    criteria: list[CriterionResult] = []
    findings: list[Finding] = []
    # Why a person must look before this result is final, such as code that needs another version of Python.
    doubt: Text = ""
    # Changes with any code that the answer needs, its helpers included.
    code_digest: str = ""
    # Equal for answers that failed in the same way, so that a report can group those that have no finding.
    behaviour: str = ""
