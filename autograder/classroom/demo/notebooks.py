"""Makes up a class from the lessons' sample answers: right, mistaken and damaged work."""

import itertools
import json
import random
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from autograder.common.errors import UserError
from autograder.common.files import write_atomically
from autograder.course.folder import ASSIGNMENTS, Course
from autograder.course.master import MasterLesson
from autograder.course.samples import sample_code
from autograder.course.stubs import TEXT_STUB

STUDENTS, LESSONS, ACCIDENTS_A_LESSON = 30, 4, 2
MARKER = "ABOUT.txt"
ABOUT = "`svmlab demo` made up this class. Its students do not exist, and their answers are model-written.\n"

Notebook = dict[str, Any]


def fill_in(lesson: MasterLesson, answers: Mapping[str, str]) -> Notebook:
    """The student version, with these sources in its answer cells."""
    path = lesson.course.root / ASSIGNMENTS / lesson.name / lesson.notebook.name
    if not path.exists():
        raise UserError(f"{path} is missing. Run `svmlab release`.")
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


_ACCIDENTS: list[Callable[[Notebook], str]] = [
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


def make_up_class(course: Course, out: Path) -> Path:
    """Gives the folder of submissions."""
    if any(out.glob("*")) and not (out / MARKER).exists():
        raise UserError(f"{out} holds other files. Give a new folder with --out.")
    write_atomically(out / MARKER, ABOUT)
    rng = random.Random(0)
    in_turn = itertools.cycle(_ACCIDENTS)
    skills = [rng.uniform(0.45, 1) for _ in range(STUDENTS)]
    for lesson in list(course.masters.values())[:LESSONS]:
        right, wrong = sample_code(lesson, "right_answers"), sample_code(lesson, "mistakes")
        accidents = {number: next(in_turn) for number in rng.sample(range(STUDENTS), ACCIDENTS_A_LESSON)}
        for number, skill in enumerate(skills):
            answers = {
                q.name: rng.choice(["A made-up answer, for trying out marking."] * 4 + [str(TEXT_STUB)])
                for q in lesson.outline.questions
            }
            for name in lesson.outline.exercises:
                samples = [
                    sample.code for sample in (right if rng.random() < skill else wrong) if sample.exercise == name
                ]
                if samples and rng.random() < 0.8 + skill / 4:
                    # In a real class a few mistakes are far commoner than the rest.
                    answers[name] = rng.choices(samples, [0.5**rank for rank in range(len(samples))])[0]
            text = accidents.get(number, json.dumps)(fill_in(lesson, answers))
            write_atomically(out / "submissions" / f"demo{number + 1:02}" / lesson.name / lesson.notebook.name, text)
    write_atomically(out / "submissions" / "Untitled.ipynb", "{}")
    return out / "submissions"
