"""What the engine says of one answer. Every sentence is a message, which is put into words only when it is shown."""

from typing import Literal

from msgspec import Struct

from autograder.common.messages import Message, Text, msg, sentences

# "answered" is the self-check's word for a well-formed answer to a question whose solution it does not hold.
Status = Literal["passed", "answered", "failed", "not_attempted", "error", "limit", "grader_error"]
STATUS_WORDS: dict[Status, Message] = {
    "passed": msg("passed"),
    "answered": msg("answered"),
    "failed": msg("failed"),
    "not_attempted": msg("not attempted"),
    "error": msg("raised an error"),
    "limit": msg("ran past a limit"),
    "grader_error": msg("could not be graded"),
}
# For the keys of `Example.results`.
_RESULT_WORDS: dict[str, Message] = {
    "yours": msg("yours"),
    "expected": msg("expected"),
    "one right answer": msg("one right answer"),
}


class CriterionResult(Struct):
    sentence: Text
    # Of the exercise's points.
    share: float
    # None where the results say nothing about it, such as an edge case while the ordinary case is wrong.
    holds: bool | None
    earned: bool


class FollowUp(Struct):
    """A further call, for a criterion that compares calls."""

    # The arguments that differ from the example's, such as "seed = 4". Empty if none do.
    changes: str
    result: str

    @property
    def label(self) -> Message:
        return msg("yours, with {changes}", changes=self.changes) if self.changes else msg("yours, called again")


class Example(Struct):
    """A case on which the answer went wrong, as text."""

    arguments: dict[str, str]
    results: dict[str, str]
    # Python that repeats the case. Empty if it would be too long, or cannot be written.
    call: str = ""
    # What the answer printed on this case.
    printed: str = ""
    follow_ups: list[FollowUp] = []

    @property
    def labelled_results(self) -> list[tuple[Message, str]]:
        rows = [(_RESULT_WORDS[name], text) for name, text in self.results.items()]
        rows += [(follow_up.label, follow_up.result) for follow_up in self.follow_ups]
        return [*rows, (msg("printed"), self.printed)] if self.printed else rows


class Finding(Struct):
    """A cause, or a place in the student's code that was shown to matter."""

    # A mistake in the lesson's catalogue, or a general one such as `no-return`. None for a place in the code.
    label: str | None
    # In the cell that holds the answer.
    line: int | None
    text: Text


class ExerciseResult(Struct, kw_only=True):
    name: str
    status: Status
    score: float = 0.0
    max_score: float = 0.0
    # The cell that holds the answer.
    answer: str | None = None
    # The fraction that the checks awarded.
    credit: float = 0.0
    # What went wrong on the example.
    problem: Text = ""
    findings: list[Finding] = []
    # Advice that is no finding, such as which earlier answer to fix first.
    clue: Text = ""
    example: Example | None = None
    criteria: list[CriterionResult] = []
    # Why a person must look before this result is final, such as code that needs another version of Python.
    doubt: Text = ""
    # Changes with any code that the answer needs, its helpers included.
    code_digest: str = ""
    # Equal for answers that failed in the same way, so that a report can group those that have no finding.
    behaviour: str = ""

    @property
    def labels(self) -> list[str]:
        return list(dict.fromkeys(finding.label for finding in self.findings if finding.label))

    @property
    def mistake(self) -> str | None:
        return next(iter(self.labels), None)

    @property
    def cause(self) -> Text:
        return sentences(self.clue, *(finding.text for finding in self.findings))
