"""Draws an exercise's cases with Hypothesis."""

from contextlib import suppress
from typing import Any

import hypothesis

from autograder.checks.exercise import CASES, SOLVER_CASES, Arguments, Exercise  # noqa: F401
from autograder.checks.strategies import isolated
from autograder.engine.run.wire_values import decode, encode

# Hypothesis repeats itself now and then, so it is allowed this many tries for each case.
TRIES_PER_CASE = 10


class _Enough(BaseException):
    """Not an Exception, which Hypothesis would take for a failing test."""


def draw(exercise: Exercise, seed: str, count: int) -> list[Arguments]:
    """`count` different cases, or all that there are."""
    cases: dict[bytes, None] = {}

    @hypothesis.seed(seed)
    @hypothesis.settings(
        # Not the profile that Hypothesis chooses for itself in CI.
        hypothesis.settings.get_profile("default"),
        max_examples=count * TRIES_PER_CASE,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(exercise.inputs)
    def keep(arguments: Arguments) -> None:
        cases[encode(arguments)] = None
        if len(cases) == count:
            raise _Enough

    with isolated(), suppress(_Enough):
        keep()
    return [decode(case, dict[str, Any]) for case in cases]


def all_cases(exercise: Exercise, seed: str) -> list[Arguments]:
    return [*exercise.examples, *draw(exercise, seed, exercise.case_count)]
