"""Makes up notebooks from the lessons' sample answers: right, mistaken and damaged work."""

import json
import random
import re
from collections.abc import Callable, Mapping
from typing import Any

from autograder.authoring.rubrics import guide_of
from autograder.common.errors import UserError
from autograder.common.messages import authored, msg
from autograder.course.folder import ASSIGNMENTS
from autograder.course.master import MasterLesson
from autograder.course.samples import sample_code

Notebook = dict[str, Any]


def fill_in(lesson: MasterLesson, answers: Mapping[str, str]) -> Notebook:
    """The student version, with these sources in its answer cells."""
    path = lesson.course.root / ASSIGNMENTS / lesson.name / lesson.notebook.name
    if not path.exists():
        raise UserError(msg("{path} is missing. Run `svmlab release`.", path=path))
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        cell["source"] = answers.get(cell["metadata"].get("nbgrader", {}).get("grade_id"), "".join(cell["source"]))
    return notebook


def _first_answer(change: Callable[[str, str], str]) -> Callable[[Notebook], str]:
    def damage(notebook: Notebook) -> str:
        cell = next(
            c
            for c in notebook["cells"]
            if c["cell_type"] == "code" and c["metadata"].get("nbgrader", {}).get("solution")
        )
        cell["source"] = change(cell["metadata"]["nbgrader"]["grade_id"], cell["source"])
        return json.dumps(notebook)

    return damage


def _without_metadata(notebook: Notebook) -> str:
    return json.dumps(notebook | {"cells": [cell | {"metadata": {}} for cell in notebook["cells"]]})


ACCIDENTS: list[Callable[[Notebook], str]] = [
    _first_answer(lambda name, source: source.replace("\n    ", "\n\u3000", 1)),
    _first_answer(lambda name, source: f"def {name}(*arguments):\n    while True:\n        pass"),
    _first_answer(
        lambda name, source: f"%matplotlib inline\nfrom google.colab import drive\n{source}\ninput('Go on?')"
    ),
    _first_answer(
        lambda name, source: (
            f"import sklearn.svm\n\ndef {name}(*arguments):\n    return sklearn.svm.SVC().fit(*arguments)"
        )
    ),
    _first_answer(lambda name, source: f"def {name}(*arguments):\n    return reslut"),
    lambda notebook: json.dumps(notebook)[:9000],
    _without_metadata,
    lambda notebook: "\ufeff" + json.dumps(notebook),
]


def written_answers(lesson: MasterLesson, question: str) -> list[str]:
    """The whole model answer, its first half, its second half, and one that says nothing."""
    parts = re.split(r"(?<=[.。])\s*(?=\D)", str(authored(guide_of(lesson, question).model_answer)))
    middle = len(parts) // 2
    halves = [" ".join(parts[:middle]), " ".join(parts[middle:])]
    return [" ".join(parts), *halves, str(msg("I tried it, and the numbers came out differently."))]


class Author:
    """Writes each student's notebook for one lesson. The same seed gives the same class."""

    def __init__(self, lesson: MasterLesson, rng: random.Random) -> None:
        self.lesson, self.rng = lesson, rng
        self.right, self.wrong = sample_code(lesson, "right_answers"), sample_code(lesson, "mistakes")
        self.texts = {question.name: written_answers(lesson, question.name) for question in lesson.outline.questions}

    def code(self, exercise: str, *, is_right: bool) -> str:
        samples = [sample.code for sample in (self.right if is_right else self.wrong) if sample.exercise == exercise]
        # In a real class a few mistakes are far commoner than the rest.
        return self.rng.choices(samples, [0.5**rank for rank in range(len(samples))])[0]

    def answers(self, skill: float) -> dict[str, str]:
        """`skill` is the chance of a right answer. What is left out keeps its stub."""
        answers = {}
        for name, texts in self.texts.items():
            if self.rng.random() < 0.8 + skill / 5:
                answers[name] = texts[0] if self.rng.random() < skill / 2 else self.rng.choice(texts[1:])
        for name in self.lesson.outline.exercises:
            if self.rng.random() < 0.8 + skill / 4:
                answers[name] = self.code(name, is_right=self.rng.random() < skill)
        return answers
