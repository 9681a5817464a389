"""The one declaration of a check, shared by the notebook, the command line, CI and grading."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from autograder.checks.by_name import call_by_name, parameter_names
from autograder.checks.forms import Form

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

Arguments = dict[str, Any]

# Far above the rounding of any honest order of operations, far below any slip in a formula.
FORMULA_TOLERANCE = 1e-6


def close(got: Any, expected: Any, tolerance: float = FORMULA_TOLERANCE) -> bool:
    """Whether shapes agree and each number is within tolerance * (1 + |expected|)."""
    if isinstance(expected, list | tuple):
        return len(got) == len(expected) and all(
            close(mine, wanted, tolerance) for mine, wanted in zip(got, expected, strict=True)
        )
    if isinstance(expected, float) and isinstance(got, float):
        return abs(got - expected) <= tolerance * (1 + abs(expected))
    got, expected = np.asarray(got, dtype=float), np.asarray(expected, dtype=float)
    return got.shape == expected.shape and bool((abs(got - expected) <= tolerance * (1 + abs(expected))).all())


def equals_reference(got: Any, expected: Any) -> bool:
    return close(got, expected)


def nothing_changed(changed: Sequence[str]) -> bool | str:
    return not changed or f"It changed {' and '.join(f'`{name}`' for name in changed)}."


@dataclass(frozen=True, eq=False)
class Criterion:
    """Something that must hold on every case. `holds` gives True, or else False or a sentence."""

    sentence: str
    points: float
    holds: Callable[..., Any] = equals_reference
    when: Callable[..., Any] | None = None

    @property
    def needs(self) -> tuple[str, ...]:
        return parameter_names(self.holds)


def leaves_arguments_unchanged(points: float) -> Criterion:
    return Criterion("The arguments are left unchanged.", points, nothing_changed)


@dataclass(frozen=True, eq=False, kw_only=True)
class Exercise:
    """How one function is checked. docs/authors.md explains each field."""

    name: str
    inputs: "SearchStrategy[Arguments]"
    examples: Sequence[Arguments]
    returns: Form
    criteria: Sequence[Criterion]
    hints: Sequence[str]
    solver: bool = False
    follow_ups: Callable[..., Sequence[Arguments]] | None = None
    signature: Callable[..., Any] | None = None
    signature_tolerance: float = FORMULA_TOLERANCE
    symptoms: Mapping[str, Callable[..., Any]] = field(default_factory=dict)

    @property
    def points(self) -> float:
        return sum(criterion.points for criterion in self.criteria)

    @cached_property
    def gates(self) -> list[Criterion]:
        """No point counts until these hold, so that a constant answer scores nothing."""
        return [self.criteria[0], *(criterion for criterion in self.criteria[1:] if not criterion.points)]

    def criteria_for(self, arguments: Arguments) -> list[Criterion]:
        """An edge case answers to the first criterion that claims it, and not to the gates."""
        edge = next((c for c in self.criteria if c.when and call_by_name(c.when, arguments)), None)
        if edge is None:
            return [c for c in self.criteria if c.when is None]
        return [c for c in self.criteria if c is edge or (c.when is None and c not in self.gates)]

    def calls_for(self, arguments: Arguments) -> list[Arguments]:
        changes = call_by_name(self.follow_ups, arguments) if self.follow_ups else []
        return [arguments, *(arguments | change for change in changes)]
