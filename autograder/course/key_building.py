"""Builds an exercise's answer key from its master."""

import inspect
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, zip_longest
from typing import Any

import numpy as np

from autograder.checks.catalogue import Catalogue, SampleAnswer
from autograder.checks.exercise import Arguments
from autograder.checks.fresh_values import fresh
from autograder.checks.plain_values import to_plain
from autograder.checks.slips import Route, Walk, as_function, labels_of
from autograder.common.errors import UserError
from autograder.common.messages import all_of, listed, msg
from autograder.course.master import MasterLesson
from autograder.course.samples import catalogue
from autograder.course.settings import SETTINGS_FILE
from autograder.engine.answer_key import AnswerKey
from autograder.engine.run.libraries import ForbiddenLibrary
from autograder.engine.run.one_case import call_case
from autograder.engine.run.protocol import Outcome, Raised
from autograder.engine.run.wire_values import decode
from autograder.engine.sketches import Sketcher, calls_compared, sketch_type
from autograder.engine.wrong_answers import Table, WrongAnswers


@contextmanager
def _quietly() -> Iterator[None]:
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        yield


def _outcome_of_route(route: Route, walks: Sequence[Walk]) -> Outcome:
    outcome = Outcome([], [])
    for walk in walks:
        result = walk.result_of(route)
        if isinstance(result, Exception):
            return Outcome([], [], Raised(type(result).__name__, ""))
        # Copying would take as long as the steps themselves, and a sketch reads these as they are.
        outcome.values.append(result if type(result) in (np.ndarray, np.float64) else to_plain(result))
    return outcome


class _Tables:
    """Runs an exercise's known mistakes, and the routes through its recipes, as they are asked for."""

    def __init__(self, key: AnswerKey, known: Catalogue, signature: inspect.Signature) -> None:
        self.key = key
        self.known = known
        self.signature = signature

    def all(self) -> Iterator[Table]:
        exercise = self.key.exercise
        # A mistake that has a symptom only proves that symptom: its results stand for too few answers.
        whole = [answer for answer in self.known.answers if answer.mistake not in exercise.symptoms]
        by_size = zip_longest(*(recipe.searched_routes() for recipe in self.known.recipes), fillvalue=[])
        singles: list[Route | SampleAnswer] = [*chain(*next(by_size, ())), *whole]
        if singles:
            yield self._table(singles)
        for of_each_recipe in by_size:
            if routes := list(chain(*of_each_recipe)):
                yield self._table(routes)

    def _table(self, answers: Sequence[Route | SampleAnswer]) -> Table:
        return Table(
            [(a.mistake or "",) if isinstance(a, SampleAnswer) else labels_of(a) for a in answers],
            range(len(self.key.cases)),
            sketch_type(self.key.exercise),
            lambda cases, chosen: self._sketch(cases, [answers[index] for index in chosen]),
        )

    def _sketch(self, cases: Sequence[int], answers: Sequence[Route | SampleAnswer]) -> np.ndarray:
        sketcher = Sketcher(self.key.exercise)
        with _quietly():
            for index in cases:
                case = self.key.cases[index]
                calls = calls_compared(self.key.exercise, case.calls)
                walks = [Walk(fresh(arguments)) for arguments in calls]
                for answer in answers:
                    sketcher.add(calls, case.expected, self._outcome(answer, calls, walks))
        return sketcher.sketches().reshape(len(cases), len(answers))

    def _outcome(self, answer: Route | SampleAnswer, calls: list[Arguments], walks: Sequence[Walk]) -> Outcome:
        driver = self.key.exercise.driver
        if isinstance(answer, SampleAnswer):
            return call_case(answer.function, calls, driver=driver)
        if driver:
            return call_case(as_function(answer, self.signature), calls, driver=driver)
        return _outcome_of_route(answer, walks)


def _check_recipes(lesson: MasterLesson, known: Catalogue, parameters: Sequence[str]) -> None:
    for recipe in known.recipes:
        if unknown := recipe.unknown_names(parameters):
            raise UserError(
                msg(
                    "{lesson}: the recipe for {exercise} asks for {names}, which no parameter or earlier step gives.",
                    lesson=lesson.name,
                    exercise=recipe.exercise,
                    names=all_of(sorted(unknown)),
                )
            )


def build_key(lesson: MasterLesson, exercise: str, reference: Callable[..., Any], stored_cases: bytes) -> AnswerKey:
    declaration = lesson.exercises[exercise]
    signature = inspect.signature(reference)
    names = declaration.parameters(reference)
    drawn = decode(stored_cases, list[dict[str, Any]])
    if (odd := next((case for case in drawn if case.keys() != set(names)), None)) is not None:
        raise UserError(
            msg(
                "{lesson}: {exercise} takes ({parameters}), but checks.py gives it ({given}).",
                lesson=lesson.name,
                exercise=exercise,
                parameters=listed(names),
                given=listed(odd),
            )
        )
    cases = [{name: case[name] for name in names} for case in drawn]

    def solve(arguments: Arguments) -> Outcome:
        with _quietly():
            return call_case(reference, declaration.calls_for(arguments), driver=declaration.driver)

    try:
        key = AnswerKey.build(declaration, cases, list(map(solve, cases)))
    except ForbiddenLibrary as library:
        raise UserError(
            msg(
                "{file}: libraries.allowed leaves out {library}, which the solution of {exercise} needs. "
                "That list replaces the default one, so name every library in it.",
                file=SETTINGS_FILE,
                library=library,
                exercise=exercise,
            )
        ) from None
    known = catalogue(lesson, "mistakes").of(exercise)
    _check_recipes(lesson, known, list(signature.parameters))
    wrong_answers = WrongAnswers(known.explanations, _Tables(key, known, signature).all())
    return replace(key, wrong_answers=wrong_answers, solve=solve)
