"""Draws an exercise's cases with Hypothesis."""

import math
from contextlib import suppress
from typing import Any

import hypothesis

from autograder.checks.exercise import Arguments, Exercise
from autograder.checks.strategies import isolated
from autograder.engine.run.wire_values import decode, encode

# Hypothesis repeats itself now and then, so it is allowed this many tries for each case.
TRIES_PER_CASE = 10
# A run keeps its first tenth of examples tiny, and from the eleventh on mostly varies earlier ones by repeating their
# parts. Several runs of this length give a few of each kind, and otherwise independent cases of every size.
EXAMPLES_PER_RUN = 16


class _Enough(BaseException):
    """Not an Exception, which Hypothesis would take for a failing test."""


def draw(exercise: Exercise, seed: str, count: int) -> list[Arguments]:
    """`count` different cases, or all that there are."""
    cases: dict[bytes, None] = {}

    @hypothesis.settings(
        # Not the profile that Hypothesis chooses for itself in CI.
        hypothesis.settings.get_profile("default"),
        max_examples=EXAMPLES_PER_RUN,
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
        for run in range(math.ceil(count * TRIES_PER_CASE / EXAMPLES_PER_RUN)):
            hypothesis.seed(f"{seed} {run}")(keep)()
    return [decode(case, dict[str, Any]) for case in cases]


def all_cases(exercise: Exercise, seed: str) -> list[Arguments]:
    return [*exercise.examples, *draw(exercise, seed, exercise.case_count)]
