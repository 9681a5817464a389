"""Draws an exercise's cases with Hypothesis."""

import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from unittest import mock

import hypothesis
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.internal.conjecture import providers

from autograder.checks.exercise import Arguments, Exercise
from autograder.engine.run.wire_values import encode

CASES, SOLVER_CASES = 50, 25
# Hypothesis repeats itself now and then, so it is allowed this many tries for each case.
TRIES_PER_CASE = 10


class _Enough(BaseException):
    """Not an Exception, which Hypothesis would take for a failing test."""


@contextmanager
def _isolated() -> Iterator[None]:
    """Keeps Hypothesis from mixing in constants of whichever modules are loaded, and from leaving files."""
    no_constants = mock.patch.object(providers, "_get_local_constants", lambda: providers.Constants(), create=True)
    with tempfile.TemporaryDirectory() as home, no_constants, warnings.catch_warnings(action="ignore"):
        set_hypothesis_home_dir(home)
        try:
            yield
        finally:
            set_hypothesis_home_dir(None)


def draw(exercise: Exercise, seed: str, count: int) -> list[Arguments]:
    """`count` different cases, or all that there are."""
    cases: dict[bytes, Arguments] = {}

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=count * TRIES_PER_CASE,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(exercise.inputs)
    def keep(arguments: Arguments) -> None:
        cases[encode(arguments)] = arguments
        if len(cases) == count:
            raise _Enough

    with _isolated(), suppress(_Enough):
        keep()
    return list(cases.values())


def all_cases(exercise: Exercise, seed: str) -> list[Arguments]:
    return [*exercise.examples, *draw(exercise, seed, SOLVER_CASES if exercise.solver else CASES)]
