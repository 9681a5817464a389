"""What the examples of a student's strategy are worth, for lesson 11."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from autograder.checks import msg
from autograder.checks.forms import WrongForm
from autograder.checks.plain_values import as_numbers, as_sequence
from lessonkit import hulls, suspects

Problem = tuple[np.ndarray, np.ndarray]

MOST_POINTS, MOST_FEATURES = 20, 4
# Scaling points to fit within ±20 may overshoot in the last digit.
FURTHEST = 20 + 1e-9
# Honest solvers struggle below this margin, so a failure there would show no bug.
NARROWEST_MARGIN = 0.05
# The failure that `is_optimal` must notice.
EXPOSED = 0.05
# Examples beyond these sizes are reported and not solved, which would take long or overflow.
LARGEST_SIZE, LARGEST_COORDINATE = 400, 1e6


class Sample:
    """The different problems that a strategy gave."""

    def __init__(self, problems: list[Problem]) -> None:
        self.problems = problems
        self._exposed: dict[str, bool] = {}

    @cached_property
    def _margins(self) -> list[tuple[Problem, float]]:
        solvable = [(X, y) for X, y in self.problems if X.size <= LARGEST_SIZE and abs(X).max() <= LARGEST_COORDINATE]
        return [(problem, hulls.distance(*problem) / 2) for problem in solvable]

    @cached_property
    def usable(self) -> list[tuple[Problem, float]]:
        """With their margins, the narrowest first, since those expose most."""
        return sorted((pair for pair in self._margins if pair[1] >= NARROWEST_MARGIN), key=lambda pair: pair[1])

    @cached_property
    def smallest_overlapping(self) -> Problem | None:
        touching = [problem for problem, margin in self._margins if margin < hulls.OVERLAP_DEPTH]
        touching.sort(key=lambda problem: problem[0].size)
        return next((problem for problem in touching if hulls.clearly_overlap(*problem)), None)

    def exposes(self, bug: str) -> bool:
        if bug not in self._exposed:
            self._exposed[bug] = any(_goes_wrong(bug, X, y, margin) for (X, y), margin in self.usable)
        return self._exposed[bug]

    def hides(self, bug: str) -> bool:
        return bool(self.usable) and not self.exposes(bug)

    def always(self, test: Callable[[np.ndarray, np.ndarray], Any]) -> bool:
        return all(test(X, y) for X, y in self.problems)


def _goes_wrong(bug: str, X: np.ndarray, y: np.ndarray, margin: float) -> bool:
    """Whether a point is in the solver's street, or the street is too narrow."""
    _, w, b = suspects.solve_with(bug, X, y)
    return bool((y * (X @ w + b)).min() < 1 - EXPOSED or np.linalg.norm(w) * margin > 1 + EXPOSED)


def _read_problem(example: Any) -> Problem:
    parts = as_sequence(example) or []
    X, y = map(as_numbers, parts) if len(parts) == 2 else (None, None)
    if X is None or y is None:
        raise WrongForm(msg("Each example should be a pair (X, y) of arrays of numbers, but one is not."))
    if X.ndim != 2 or not X.size or y.shape != (len(X),):
        raise WrongForm(
            msg("X should have shape (n, d) and y shape (n,), but one example has {X} and {y}.", X=X.shape, y=y.shape)
        )
    if set(y.tolist()) != {1, -1}:
        raise WrongForm(msg("y should hold both +1 and −1 and nothing else, but one y is {y}.", y=str(y.tolist())))
    if not np.isfinite(X).all():
        raise WrongForm(msg("One X holds NaN or infinity. Give `st.floats` both of its bounds."))
    return X, y


class Problems:
    """The form of a list of examples, each a pair (X, y). It is read as a `Sample`."""

    def read(self, value: Any, arguments: Mapping[str, Any], subject: Any = None) -> Sample:
        examples = as_sequence(value)
        if examples is None:
            raise WrongForm(msg("The examples are far too large. Keep to 20 points and 4 features."))
        problems = map(_read_problem, examples)
        return Sample(list({(X.tobytes(), X.dtype.kind, y.tobytes()): (X, y) for X, y in problems}.values()))
