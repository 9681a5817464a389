"""Draws an exercise's cases with Hypothesis."""

from typing import Any

from autograder.checks.examples import examples_of
from autograder.checks.exercise import Arguments, Exercise
from autograder.checks.strategies import isolated
from autograder.engine.run.wire_values import decode, encode

# Hypothesis repeats itself now and then, so it is allowed this many tries for each case.
TRIES_PER_CASE = 10
# A run keeps its first tenth of examples tiny, and from the eleventh on mostly varies earlier ones by repeating their
# parts. So one longer run gives some cases with repeats, and short runs give independent ones of every size.
FIRST_RUN, LATER_RUNS = 16, 9


def draw(exercise: Exercise, seed: str, count: int) -> list[Arguments]:
    """`count` different cases, or all that there are."""
    cases: dict[bytes, None] = {}
    runs = [min(FIRST_RUN, count + 1), *[LATER_RUNS] * (count * TRIES_PER_CASE // LATER_RUNS)]
    with isolated():
        for run, length in enumerate(runs):
            cases |= dict.fromkeys(map(encode, examples_of(exercise.inputs, length, f"{seed} {run}")))
            if len(cases) >= count:
                break
    return [decode(case, dict[str, Any]) for case in list(cases)[:count]]


def all_cases(exercise: Exercise, seed: str) -> list[Arguments]:
    return [*exercise.examples, *draw(exercise, seed, exercise.case_count)]
