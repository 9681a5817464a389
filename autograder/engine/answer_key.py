"""An exercise's cases, with what the reference and each known mistake give for them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from msgspec import Struct

from autograder.checks.exercise import Arguments, Criterion, Exercise
from autograder.checks.forms import WrongForm
from autograder.common.errors import UserError
from autograder.engine.results import ExerciseResult
from autograder.engine.run.protocol import Outcome
from autograder.engine.run.wire_values import encode


@dataclass(frozen=True)
class Case:
    # The case's own arguments, then those of its follow-ups.
    calls: list[Arguments]
    criteria: list[Criterion]
    # None for a live case, which only criteria that need no reference can judge.
    reference: Outcome | None = None
    expected: Any = None

    @property
    def arguments(self) -> Arguments:
        return self.calls[0]


@dataclass(frozen=True)
class KnownMistake:
    label: str
    explanation: str
    # By the case's position. Most mistakes are ruled out by one case, so outcomes are made on demand.
    outcome: Callable[[int], Outcome]


class RecordedMistake(Struct):
    label: str
    explanation: str
    outcomes: list[Outcome]


class RecordedKey(Struct):
    """An answer key as data, for the handout."""

    cases: list[dict[str, Any]]
    reference: list[Outcome]
    mistakes: list[RecordedMistake]


@dataclass(frozen=True, eq=False)
class AnswerKey:
    exercise: Exercise
    cases: list[Case]
    mistakes: list[KnownMistake]
    # By the digest of the outcomes that were judged.
    verdicts: dict[str, ExerciseResult] = field(default_factory=dict, init=False)

    @classmethod
    def build(
        cls,
        exercise: Exercise,
        cases: Sequence[Arguments],
        reference: Sequence[Outcome],
        mistakes: list[KnownMistake],
    ) -> "AnswerKey":
        def case(arguments: Arguments, outcome: Outcome) -> Case:
            try:
                if outcome.raised:
                    raise WrongForm(outcome.raised.detail)
                expected = exercise.returns.read(outcome.values[0], arguments, "The result")
            except WrongForm as error:
                raise UserError(f"The reference solution of {exercise.name} fails on {arguments}: {error}") from None
            return Case(exercise.calls_for(arguments), exercise.criteria_for(arguments), outcome, expected)

        return cls(exercise, list(map(case, cases, reference)), mistakes)

    @classmethod
    def replay(cls, exercise: Exercise, recorded: RecordedKey) -> "AnswerKey":
        mistakes = [KnownMistake(m.label, m.explanation, m.outcomes.__getitem__) for m in recorded.mistakes]
        return cls.build(exercise, recorded.cases, recorded.reference, mistakes)

    def record(self) -> RecordedKey:
        def outcomes(mistake: KnownMistake) -> list[Outcome]:
            is_symptom = mistake.label in self.exercise.symptoms
            return [] if is_symptom else [mistake.outcome(index) for index in range(len(self.cases))]

        return RecordedKey(
            [case.arguments for case in self.cases],
            [case.reference for case in self.cases if case.reference],
            [RecordedMistake(mistake.label, mistake.explanation, outcomes(mistake)) for mistake in self.mistakes],
        )

    def with_live_cases(self, drawn: Sequence[Arguments]) -> "AnswerKey":
        names = list(self.cases[0].arguments)
        live = [
            Case(
                self.exercise.calls_for({name: a[name] for name in names}),
                [c for c in self.exercise.criteria_for(a) if "expected" not in c.needs],
            )
            for a in drawn
        ]
        return replace(self, cases=self.cases + live)

    @cached_property
    def calls(self) -> bytes:
        """All that the student's process is given."""
        return encode([case.calls for case in self.cases])
