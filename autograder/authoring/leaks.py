"""Looks for anything in a handout that students must not have."""

import ast
import inspect
import json
import posixpath
import re
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

import numpy as np

from autograder.authoring.contents import Contents
from autograder.checks.by_name import parameter_names
from autograder.common.messages import Text, msg
from autograder.course.folder import PACKAGE, SOLUTIONS
from autograder.course.master import MasterLesson
from autograder.course.modules import KIT
from autograder.course.notebook import NotebookCell
from autograder.course.private_text import private_regions, public_text
from autograder.course.samples import sample_code
from autograder.engine.answer_key import AnswerKey
from autograder.engine.judge.case_result import judge_case
from autograder.engine.run.cores import map_on_cores
from autograder.engine.run.deadline import TimeUp, deadline
from autograder.engine.run.one_case import call_case

# Anything shorter, such as `return 0`, turns up in innocent code.
MIN_SOLUTION_CHARACTERS, MIN_SAMPLE_CHARACTERS = 10, 40
TRIAL_CPU_SECONDS = 2

# A question's `return 0.25` is no more than a number, and may stand anywhere.
_CONSTANT = re.compile(r"return\s+(?:[-+\d.e_]+|True|False|None|(['\"])\w*\1)")
_PICTURE = re.compile(r"""(?:!\[[^\]]*\]\(|<img[^>]*\ssrc=["'])([^)\s"']+)""")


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


def _passages(cell: NotebookCell) -> Iterator[str]:
    for kind, region in private_regions(cell.source):
        if kind == "HIDDEN TESTS" or _CONSTANT.fullmatch(region.strip()):
            continue
        passages = [region] if cell.is_code else re.split(r"\n\s*\n", region)
        shortest = MIN_SOLUTION_CHARACTERS if cell.is_code else MIN_SAMPLE_CHARACTERS
        yield from (passage for passage in passages if len(_squeezed(passage)) >= shortest)


def _secrets(lesson: MasterLesson) -> Iterator[tuple[Text, str]]:
    for cell in lesson.cells:
        yield from ((msg("the solution of {cell}", cell=cell.id), passage) for passage in _passages(cell))
    for stem in ("mistakes", "right_answers"):
        for sample in sample_code(lesson, stem):
            body = ast.unparse(ast.parse(sample.code).body[-1]).partition("\n")[2]
            if len(_squeezed(body)) >= MIN_SAMPLE_CHARACTERS:
                yield msg("the code of {sample}", sample=f"{stem}.{sample.name}"), body


def _private_pictures(lesson: MasterLesson, contents: Contents) -> Iterator[Text]:
    """Files, such as those in data/, that a model answer shows and the lesson's text does not."""
    public = "\n".join(public_text(cell.source) for cell in lesson.cells)
    for cell in lesson.cells:
        for _, region in private_regions(cell.source):
            for link in _PICTURE.findall(region):
                name = posixpath.normpath(f"{SOLUTIONS}/{lesson.name}/{unquote(link)}")
                if name in contents and link not in public:
                    yield msg("{file} is a picture in the solution of {cell}", file=name, cell=cell.id)


def _answers(function: Callable[..., Any], key: AnswerKey) -> bool:
    exercise = key.exercise
    with (
        suppress(TimeUp),
        deadline(TRIAL_CPU_SECONDS),
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
    ):
        outcomes = (call_case(function, case.calls, driver=exercise.driver) for case in key.cases)
        return not any(judge_case(exercise, *pair).failures for pair in zip(key.cases, outcomes, strict=True))
    return False


def _public_definitions(lessons: Sequence[MasterLesson]) -> dict[Any, Text]:
    """The functions and classes that students can read, each with its name and file."""
    definitions: dict[Any, Text] = {}
    for lesson in lessons:
        checks = lesson.module("checks")
        for module in [checks, *(module for name, module in sys.modules.items() if name.startswith(f"{KIT}."))]:
            for name, value in vars(module).items():
                if (inspect.isfunction(value) or inspect.isclass(value)) and value.__module__ == module.__name__:
                    definitions[value] = msg("{name} in {file}", name=name, file=module.__file__)
    return definitions


def _is_called_like(definition: Any, reference: Any) -> bool:
    if inspect.isclass(definition) or inspect.isclass(reference):
        return inspect.isclass(definition) and inspect.isclass(reference)
    return len(parameter_names(definition)) == len(parameter_names(reference))


def find_leaks(contents: Contents, released: Sequence[MasterLesson], keys: Sequence[AnswerKey]) -> Iterator[Text]:
    course = released[0].course
    secrets = [secret for lesson in course.masters.values() for secret in _secrets(lesson)]
    if (course.private / "seed").exists() and len(course.secret_seed()) >= MIN_SOLUTION_CHARACTERS:
        secrets.append((msg("the secret seed"), course.secret_seed()))
    secrets = [(what, _squeezed(text)) for what, text in secrets]
    for name, data in contents.items():
        # This code is not the author's, and holds a short solution such as `return len(text)` by chance.
        if name.startswith(f"{PACKAGE.name}/"):
            continue
        text = _squeezed(_text_of(name, data))
        found = {str(what): what for what, secret in secrets if secret in text}
        yield from (msg("{file} holds {secret}", file=name, secret=what) for what in found.values())
    for lesson in course.masters.values():
        yield from _private_pictures(lesson, contents)
    references = {
        exercise: lesson.reference(name) for lesson in released for name, exercise in lesson.exercises.items()
    }
    definitions = _public_definitions(released)
    trials = [(it, key) for it in definitions for key in keys if _is_called_like(it, references[key.exercise])]
    for (definition, key), answers in zip(trials, map_on_cores(lambda trial: _answers(*trial), trials), strict=True):
        if answers:
            fields = {"definition": definitions[definition], "exercise": key.exercise.name}
            yield msg("{definition} answers {exercise} as it stands", **fields)
