"""Chooses a small failing case and writes it out for the student."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from autograder.checks.exercise import Criterion, Exercise, equals_reference
from autograder.checks.plain_values import Opaque, short_text
from autograder.engine.answer_key import Case
from autograder.engine.judge.case_result import CaseResult
from autograder.engine.results import Example

# What can be followed by hand.
READABLE_NUMBERS = 30
NOISE = 1e-12
MAX_SHOWN_NUMBERS = 120
MAX_SHOWN_ITEMS = 12
MAX_SHOWN_CHARACTERS = 2000


def _number(value: float) -> str:
    # Eight digits show any difference that the tolerance does not forgive.
    return repr(float(f"{value:.8g}") + 0.0)


def show(value: Any) -> str:
    if isinstance(value, np.ndarray):
        formatter: Any = {"float_kind": _number, "int_kind": str}
        return np.array2string(value, 72, separator=", ", formatter=formatter, threshold=MAX_SHOWN_NUMBERS)
    if isinstance(value, list | tuple):
        items = [show(item) for item in value[:MAX_SHOWN_ITEMS]] + ["..."] * (len(value) > MAX_SHOWN_ITEMS)
        fits = sum(map(len, items)) < 60 or not any(isinstance(item, list | np.ndarray) for item in value)
        return "[" + (", " if fits else ",\n ").join(item.replace("\n", "\n ") for item in items) + "]"
    if isinstance(value, Opaque):
        return f"<{value.type_name}>"
    return _number(value) if isinstance(value, float) else short_text(repr(value))


def _without_noise(value: Any) -> Any:
    """A solver's 7.6e-17 reads better as 0."""
    if isinstance(value, np.ndarray) and value.dtype.kind == "f" and value.size and np.isfinite(value).all():
        return np.where(abs(value) < NOISE * min(abs(value).max(), 1), 0.0, value)
    return value


def choose(trials: Sequence[CaseResult]) -> CaseResult:
    """The first readable one, since the author's own examples come first. Otherwise the smallest."""
    return min(trials, key=lambda t: max(READABLE_NUMBERS, sum(map(np.size, t.case.arguments.values()))))


def arguments_of(case: Case) -> Example:
    return Example({name: show(value) for name, value in case.arguments.items()}, {})


def example_of(exercise: Exercise, trial: CaseResult, criterion: Criterion) -> Example:
    example = arguments_of(trial.case)
    if trial.outcome.values:
        example.results["yours"] = show(_without_noise(trial.outcome.values[0]))[:MAX_SHOWN_CHARACTERS]
    if trial.case.reference and "changed" not in criterion.needs:
        label = "expected" if exercise.criteria[0].holds is equals_reference else "one right answer"
        example.results[label] = show(_without_noise(trial.case.reference.values[0]))
    return example
