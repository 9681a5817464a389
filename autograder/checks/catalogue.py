"""Sample answers: the mistakes that learners make, and right answers unlike the reference."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Function = Callable[..., Any]


@dataclass(frozen=True)
class SampleAnswer:
    exercise: str
    function: Function
    mistake: str | None = None

    @property
    def explanation(self) -> str:
        return " ".join((inspect.getdoc(self.function) or "").split())


def mistake(exercise: str, label: str) -> Callable[[Function], SampleAnswer]:
    """Marks a wrong implementation. Its docstring is what the student reads."""
    return lambda function: SampleAnswer(exercise, function, label)


def right_answer(exercise: str) -> Callable[[Function], SampleAnswer]:
    """Marks an implementation that must get full marks."""
    return lambda function: SampleAnswer(exercise, function)
