"""Says what can be seen in results whose cause is not known."""

from collections.abc import Sequence

import numpy as np

from autograder.checks.exercise import FORMULA_TOLERANCE, Exercise, close
from autograder.checks.forms import Array, Number, Parts
from autograder.engine.explain.known_mistakes import same_values
from autograder.engine.judge.case_result import CaseResult


def _numeric_pattern(got: np.ndarray, expected: np.ndarray) -> str:
    if close(got, expected):
        return ""
    if close(got, np.full_like(got, got[0])):
        return f"Every number that came back is {got[0]:g}, whatever the input."
    factor = got @ expected / (expected @ expected)
    offset = float(np.mean(got - expected))
    patterns = [
        (-expected, "is the negative of the expected one"),
        (abs(expected), "has the expected size but is never negative"),
        (factor * expected, f"is {factor:.4g} times the expected one"),
        (expected + offset, f"is {abs(offset):.4g} {'above' if offset > 0 else 'below'} the expected one"),
        (np.trunc(expected), "is the expected one cut to a whole number"),
        *((expected.round(places), f"is the expected one rounded to {places} decimal places") for places in range(6)),
    ]
    return next((f"In every case, your result {words}." for values, words in patterns if close(got, values)), "")


def _is_transposed(trial: CaseResult) -> bool:
    expected = trial.case.expected
    is_matrix = isinstance(expected, np.ndarray) and expected.ndim == 2
    return is_matrix and same_values(trial.outcome.values[0], expected.T, FORMULA_TOLERANCE)


def visible_pattern(exercise: Exercise, trials: Sequence[CaseResult]) -> str:
    """How the results differ from the reference's, if they do so in the same way on every case."""
    trials = [trial for trial in trials if trial.case.reference]
    if any(trial.outcome.raised for trial in trials) or not isinstance(exercise.returns, Array | Number | Parts):
        return ""
    if all(map(_is_transposed, trials)):
        return "In every case, your result is the expected one transposed."
    if not all(trial.values for trial in trials):
        return ""

    def flat(name: str) -> np.ndarray:
        values = [trial.values[name] for trial in trials if trial.values]
        return np.concatenate([np.ravel(part) for v in values for part in (v if isinstance(v, tuple) else [v])])

    got, expected = flat("got"), flat("expected")
    return _numeric_pattern(got, expected) if got.shape == expected.shape else ""
