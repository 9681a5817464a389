"""Looks for anything in a handout that students must not have."""

import ast
import inspect
import json
import re
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from autograder.authoring.contents import Contents
from autograder.checks.by_name import parameter_names
from autograder.course.lesson import KIT
from autograder.course.master import MasterLesson
from autograder.course.samples import sample_code
from autograder.engine.answer_key import AnswerKey
from autograder.engine.judge.case_result import judge_case
from autograder.engine.run.deadline import TimeUp, deadline
from autograder.engine.run.one_case import call_case

# Anything shorter, such as `return 0`, turns up in innocent code.
MIN_SOLUTION_CHARACTERS, MIN_SAMPLE_CHARACTERS = 10, 40
TRIAL_CPU_SECONDS = 2

_SOLUTION = re.compile(r"BEGIN SOLUTION.*\n([\s\S]*?)\n.*END SOLUTION")


def _squeezed(text: str) -> str:
    return re.sub(r"\s", "", text)


def _text_of(name: str, data: bytes) -> str:
    """A notebook's JSON splits and escapes its lines."""

    def strings(value: Any) -> Iterator[str]:
        if isinstance(value, str):
            yield value
        for child in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
            yield from strings(child)

    with suppress(ValueError):
        if name.endswith((".ipynb", ".json")):
            return "".join(strings(json.loads(data)))
    return data.decode(errors="replace")


def _secrets(lesson: MasterLesson) -> Iterator[tuple[str, str]]:
    for cell in lesson.cells:
        for region in _SOLUTION.findall(cell.source):
            passages = [region] if cell.is_code else re.split(r"\n\s*\n", region)
            shortest = MIN_SOLUTION_CHARACTERS if cell.is_code else MIN_SAMPLE_CHARACTERS
            yield from ((f"the solution of {cell.id}", p) for p in passages if len(_squeezed(p)) >= shortest)
    for stem in ("mistakes", "right_answers"):
        for sample in sample_code(lesson, stem):
            body = ast.unparse(ast.parse(sample.code).body[-1]).partition("\n")[2]
            if len(_squeezed(body)) >= MIN_SAMPLE_CHARACTERS:
                yield f"the code of {stem}.{sample.name}", body


def _answers(function: Callable[..., Any], key: AnswerKey) -> bool:
    exercise = key.exercise
    with (
        suppress(TimeUp),
        deadline(TRIAL_CPU_SECONDS),
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
    ):
        return not any(judge_case(exercise, case, call_case(function, case.calls)).failures for case in key.cases)
    return False


def _answering_functions(lessons: Sequence[MasterLesson], keys: Sequence[AnswerKey]) -> Iterator[str]:
    modules = [lesson.module("checks") for lesson in lessons]
    modules += [module for name, module in sys.modules.items() if name.startswith(f"{KIT}.")]
    for module in modules:
        for name, function in vars(module).items():
            if inspect.isfunction(function) and function.__module__ == module.__name__:
                for key in keys:
                    if len(parameter_names(function)) == len(key.cases[0].arguments) and _answers(function, key):
                        yield f"{name} in {module.__file__} answers {key.exercise.name} as it stands"


def find_leaks(contents: Contents, released: Sequence[MasterLesson], keys: Sequence[AnswerKey]) -> Iterator[str]:
    course = released[0].course
    secrets = [secret for lesson in course.masters.values() for secret in _secrets(lesson)]
    if (course.private / "seed").exists() and len(course.secret_seed()) >= MIN_SOLUTION_CHARACTERS:
        secrets.append(("the secret seed", course.secret_seed()))
    secrets = [(what, _squeezed(text)) for what, text in secrets]
    for name, data in contents.items():
        text = _squeezed(_text_of(name, data))
        yield from dict.fromkeys(f"{name} holds {what}" for what, secret in secrets if secret in text)
    yield from _answering_functions(released, keys)
