"""Sample answers: the mistakes that learners make, and right answers unlike the reference."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from autograder.checks.slips import Function, Recipe


@dataclass(frozen=True)
class SampleAnswer:
    exercise: str
    # A class, for an exercise whose answer is one.
    function: Function
    mistake: str | None = None

    @property
    def explanation(self) -> str:
        # Not `inspect.getdoc`, which would give a class its base's docstring.
        return " ".join(inspect.cleandoc(self.function.__doc__ or "").split())


def mistake(exercise: str, label: str) -> Callable[[Function], SampleAnswer]:
    """Marks a wrong implementation. Its docstring is what the student reads."""
    return lambda function: SampleAnswer(exercise, function, label)


def right_answer(exercise: str) -> Callable[[Function], SampleAnswer]:
    """Marks an implementation that must get full marks."""
    return lambda function: SampleAnswer(exercise, function)


@dataclass(frozen=True)
class Violation:
    """A symptom that no right method ever shows, so that seeing it on a few cases is enough.

    If `test` gives a float, such as a cap, many of the wrong results must give the same one. An `independent`
    violation is reported beside whatever else is found, since no other mistake accounts for it.
    """

    test: Function
    independent: bool = False


class Catalogue:
    """The sample answers and recipes among the values of one file."""

    def __init__(self, values: Iterable[Any]) -> None:
        values = list(values)
        self.answers = [value for value in values if isinstance(value, SampleAnswer)]
        self.recipes = [value for value in values if isinstance(value, Recipe)]

    def of(self, exercise: str) -> "Catalogue":
        declared: list[SampleAnswer | Recipe] = [*self.answers, *self.recipes]
        return Catalogue(value for value in declared if value.exercise == exercise)

    @property
    def explanations(self) -> dict[str, str]:
        """By label. Where a label has several, the first counts."""
        given = [(slip.label, slip.explanation) for recipe in self.recipes for slip in recipe.slips]
        given += [(answer.mistake, answer.explanation) for answer in self.answers if answer.mistake]
        return {label: text for label, text in reversed(given) if text}
