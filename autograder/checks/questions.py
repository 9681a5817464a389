"""Questions with one right answer, which only the master holds. A student answers with `def name(): return ...`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from autograder.checks.comparing import FORMULA_TOLERANCE
from autograder.checks.describing import WrongForm
from autograder.checks.exercise import Criterion, Exercise
from autograder.checks.forms import THE_RESULT, Form, Number
from autograder.checks.plain_values import as_sequence
from autograder.common.messages import Text, msg


class Options:
    """One option, or any number of them. Letter case, spaces around an option and order do not matter."""

    def __init__(self, options: Sequence[str | float], several: bool) -> None:
        self.options = {self._spelling(option): option for option in options}
        self.several = several
        if len(self.options) != len(options) or len(options) < 2:
            raise ValueError(msg("A choice needs two or more options that differ in more than letter case."))

    @staticmethod
    def _spelling(option: Any) -> str:
        from unicodedata import normalize

        if isinstance(option, float):
            return repr(option).removesuffix(".0")
        # A Japanese keyboard may type full-width letters.
        return normalize("NFKC", str(option)).strip().casefold() if isinstance(option, str | int) else ""

    def _named_by(self, item: Any) -> list[str]:
        """Text that is no option may still name some, as "(a)" and "a, c" do."""
        spelling = self._spelling(item)
        if spelling in self.options or not isinstance(item, str):
            return [spelling]
        return [part.strip("(). ") for part in re.split("[,、]", spelling)]

    def read(self, value: Any, arguments: Mapping[str, Any], subject: Text = THE_RESULT) -> Any:
        items = list(value) if isinstance(value, set | frozenset) else as_sequence(value)
        chosen = {name for item in ([value] if items is None else items) for name in self._named_by(item)}
        if chosen <= self.options.keys() and (self.several or len(chosen) == 1):
            picked = [option for spelling, option in self.options.items() if spelling in chosen]
            return picked if self.several else picked[0]
        fields = {"subject": subject, "options": ", ".join(f"`{option!r}`" for option in self.options.values())}
        if self.several:
            raise WrongForm(msg("{subject} should be a list of those that apply, from {options}.", **fields))
        raise WrongForm(msg("{subject} should be one of {options}.", **fields))


def _question(name: str, form: Form, criterion: Criterion, hints: Sequence[str]) -> Exercise:
    return Exercise(name=name, returns=form, criteria=[criterion], hints=hints, cases=1, secret=True)


def choice(
    name: str, options: Sequence[str | float], points: float, *, several: bool = False, hints: Sequence[str] = ()
) -> Exercise:
    """With `several`, the answer is a list, and earns the points only if it holds just the right options."""
    return _question(name, Options(options, several), Criterion(msg("The answer is the right choice."), points), hints)


def numeric(name: str, points: float, *, within: float | None = None, hints: Sequence[str] = ()) -> Exercise:
    """`within` is how far the number may be from the master's. Without it, only rounding error is allowed for."""

    def is_near(got: float, expected: float) -> bool:
        # The slack keeps 0.51 within 0.01 of 0.5, which in floating point it is not.
        slack = FORMULA_TOLERANCE * (within or abs(expected) or FORMULA_TOLERANCE)
        return abs(got - expected) <= (within or 0) + slack

    return _question(name, Number(), Criterion(msg("The answer is the right number."), points, is_near), hints)
