"""Builds an exercise's answer key from its master."""

import inspect
import warnings
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from autograder.common.errors import UserError
from autograder.course.master import MasterLesson
from autograder.course.settings import SETTINGS_FILE
from autograder.engine.answer_key import AnswerKey, KnownMistake
from autograder.engine.run.libraries import ForbiddenLibrary
from autograder.engine.run.one_case import call_case
from autograder.engine.run.protocol import Outcome
from autograder.engine.run.wire_values import decode


def build_key(lesson: MasterLesson, exercise: str, reference: Callable[..., Any], stored_cases: bytes) -> AnswerKey:
    declaration = lesson.exercises[exercise]
    names = list(inspect.signature(reference).parameters)
    drawn = decode(stored_cases, list[dict[str, Any]])
    if odd := next((case for case in drawn if case.keys() != set(names)), None):
        raise UserError(f"{lesson.name}: {exercise} takes {names}, but checks.py gives it {list(odd)}.")
    cases = [{name: case[name] for name in names} for case in drawn]

    def outcomes(function: Callable[..., Any]) -> Callable[[int], Outcome]:
        def outcome(index: int) -> Outcome:
            with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
                # Only the exception's type is kept: its text could quote the mistake's code.
                explain = repr if function is reference else lambda _: ""
                return call_case(function, declaration.calls_for(cases[index]), explain)

        return cache(outcome)

    samples = [sample for sample in lesson.mistakes if sample.exercise == exercise]
    explanations = {sample.mistake: sample.explanation for sample in reversed(samples)}
    mistakes = [KnownMistake(s.mistake or "", explanations[s.mistake], outcomes(s.function)) for s in samples]
    try:
        return AnswerKey.build(declaration, cases, list(map(outcomes(reference), range(len(cases)))), mistakes)
    except ForbiddenLibrary as library:
        raise UserError(
            f"{SETTINGS_FILE}: libraries.allowed leaves out {library}, which the solution of {exercise} needs. "
            "That list replaces the default one, so name every library in it."
        ) from None
