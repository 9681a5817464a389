"""An exercise's cases, with what the reference and the known wrong answers give for them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from msgspec import Struct

from autograder.checks.exercise import Arguments, Criterion, Exercise
from autograder.checks.forms import WrongForm
from autograder.common.errors import UserError
from autograder.common.messages import msg
from autograder.engine.run.protocol import Outcome
from autograder.engine.run.wire_values import encode
from autograder.engine.sketches import sketch_all, sketch_type
from autograder.engine.wrong_answers import RecordedTable, Table, WrongAnswers

# Answers with several slips are many, so the handout has their results for a few cases only: the first examples, or
# drawn cases to make up the least number. Large cases are slow to run, and tell no more than small ones.
FEWEST_RECORDED_CASES, MOST_RECORDED_CASES, MOST_RECORDED_BYTES = 8, 20, 1000


@dataclass(frozen=True)
class Case:
    # The case's own arguments, then those of its follow-ups.
    calls: list[Arguments]
    criteria: list[Criterion]
    # None for a live case, which only criteria that need no reference can judge.
    reference: Outcome | None = None
    expected: Any = None
    # False for the author's own examples.
    drawn: bool = True

    @property
    def arguments(self) -> Arguments:
        return self.calls[0]


class ReferenceFailed(UserError, ValueError):
    pass


def _solved_case(exercise: Exercise, arguments: Arguments, reference: Outcome, *, drawn: bool = True) -> Case:
    if reference.raised:
        raise ReferenceFailed(reference.raised.detail)
    try:
        expected = exercise.returns.read(reference.values[0], arguments)
    except WrongForm as error:
        raise ReferenceFailed(error.text) from None
    return Case(exercise.calls_for(arguments), exercise.criteria_for(arguments), reference, expected, drawn)


def _live_case(exercise: Exercise, arguments: Arguments) -> Case:
    criteria = [criterion for criterion in exercise.criteria_for(arguments) if "expected" not in criterion.needs]
    return Case(exercise.calls_for(arguments), criteria)


class RecordedKey(Struct):
    """An answer key as data, for the handout."""

    cases: list[dict[str, Any]]
    reference: list[Outcome]
    explanations: dict[str, str] = {}
    tables: list[RecordedTable] = []


@dataclass(frozen=True, eq=False)
class AnswerKey:
    exercise: Exercise
    # Those with a reference come first.
    cases: list[Case]
    wrong_answers: WrongAnswers = field(default_factory=WrongAnswers)
    # Runs the reference on a case's arguments. The handout has none.
    solve: Callable[[Arguments], Outcome] | None = None

    @classmethod
    def build(cls, exercise: Exercise, cases: Sequence[Arguments], reference: Sequence[Outcome]) -> "AnswerKey":
        solved: list[Case] = []
        for arguments, outcome in zip(cases, reference, strict=True):
            try:
                solved.append(_solved_case(exercise, arguments, outcome, drawn=len(solved) >= len(exercise.examples)))
            except ReferenceFailed as error:
                raise UserError(
                    msg(
                        "The reference solution of {exercise} fails on {arguments}: {error}",
                        exercise=exercise.name,
                        arguments=arguments,
                        error=error.text,
                    )
                ) from None
        return cls(exercise, solved)

    @classmethod
    def replay(cls, exercise: Exercise, recorded: RecordedKey) -> "AnswerKey":
        key = cls.build(exercise, recorded.cases, recorded.reference)
        tables = (Table.replay(table, sketch_type(exercise)) for table in recorded.tables)
        return replace(key, wrong_answers=WrongAnswers(recorded.explanations, tables))

    def record(self) -> RecordedKey:
        every_case = list(range(len(self.cases)))
        small = [index for index in every_case if len(encode(self.cases[index].arguments)) <= MOST_RECORDED_BYTES]
        examples = [index for index in small if not self.cases[index].drawn]
        few_cases = small[: min(max(len(examples), FEWEST_RECORDED_CASES), MOST_RECORDED_CASES)]
        return RecordedKey(
            [case.arguments for case in self.cases],
            [case.reference for case in self.cases if case.reference],
            self.wrong_answers.explanations,
            [
                table.record(every_case if slips == 1 else few_cases)
                for slips, table in enumerate(self.wrong_answers.tables(), 1)
            ],
        )

    def _in_order(self, arguments: Arguments) -> Arguments:
        return {name: arguments[name] for name in self.cases[0].arguments}

    def case_for(self, arguments: Arguments) -> Case:
        """A new case, which is live if this key has no reference. Raises ValueError if the reference fails on it."""
        arguments = self._in_order(arguments)
        if self.solve is None:
            return _live_case(self.exercise, arguments)
        return _solved_case(self.exercise, arguments, self.solve(arguments))

    def with_live_cases(self, drawn: Sequence[Arguments]) -> "AnswerKey":
        live = [_live_case(self.exercise, self._in_order(arguments)) for arguments in drawn]
        return replace(self, cases=self.cases + live)

    @cached_property
    def right_sketches(self) -> np.ndarray:
        outcomes = [(case.calls, case.expected, case.reference) for case in self.cases if case.reference]
        return sketch_all(self.exercise, outcomes)

    @cached_property
    def calls(self) -> bytes:
        """All that the student's process is given."""
        return encode([case.calls for case in self.cases])
