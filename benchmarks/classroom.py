"""The class that is timed. Its answers are the lessons' model-written samples, made textually unique."""

import ast
import base64
import json
import random
from functools import cache
from itertools import islice
from pathlib import Path

import msgspec

from autograder.classroom.demo.notebooks import fill_in
from autograder.common.files import write_atomically
from autograder.course.folder import Course
from autograder.course.master import MasterLesson
from autograder.course.samples import SampleCode, sample_code
from benchmarks.uncatalogued import uncatalogued

SOLVER_STYLES = ("_slsqp_gradient", "_slsqp_plain", "_smo")
# Every third student makes a mistake, and every other mistake is one that the lesson's catalogue lacks.
MISTAKEN_EVERY = 3
# As many as a class of 300 has. A larger class repeats them, under other names.
UNCATALOGUED = 50
# Every tenth notebook carries this much in saved plots.
PLOTS_EVERY, PLOT_BYTES = 10, 3 * 2**20
# Stands for a student's number in code. No sample holds it.
ANY_STUDENT = "918273645"


@cache
def _renamed(code: str) -> str:
    """Renames the parameters, so that the code differs in more than a comment."""
    module = ast.parse(code)
    definition = module.body[-1]
    assert isinstance(definition, ast.FunctionDef | ast.ClassDef)
    parameters = {parameter.arg for parameter in definition.args.args} if hasattr(definition, "args") else set()
    for node in ast.walk(definition):
        if isinstance(node, ast.arg) and node.arg in parameters:
            node.arg += f"_{ANY_STUDENT}"
        elif isinstance(node, ast.Name) and node.id in parameters:
            node.id += f"_{ANY_STUDENT}"
    if not parameters:
        definition.body.insert(0, ast.parse(f"student = {ANY_STUDENT}").body[0])
    return ast.unparse(module)


@cache
def _right_answers(lesson_name: str) -> dict[str, list[SampleCode]]:
    """In lessons 3 and 6 a solver is one of three styles, and an answer built on it is composed as the reference is."""
    lesson = Course.shipped().masters[lesson_name]
    samples = sample_code(lesson, "right_answers")
    styled = [sample for sample in samples if sample.name.endswith(SOLVER_STYLES)]
    answers = {}
    for name, exercise in lesson.exercises.items():
        own = [sample for sample in (styled if styled and exercise.solver else samples) if sample.exercise == name]
        answers[name] = own or [SampleCode(name, name, None, lesson.reference_code[name])]
    return answers


@cache
def _wrong_answers(lesson_name: str) -> tuple[list[SampleCode], list[SampleCode]]:
    """Those in the catalogue, and those that are not."""
    lesson = Course.shipped().masters[lesson_name]
    right = [sample for samples in _right_answers(lesson_name).values() for sample in samples]
    return sample_code(lesson, "mistakes"), list(islice(uncatalogued(lesson, right, random.Random(0)), UNCATALOGUED))


def _answers(lesson: MasterLesson, student: int, rng: random.Random, mistakes: bool) -> dict[str, str]:
    group = student // MISTAKEN_EVERY
    chosen = {
        name: samples[group % len(samples)] if lesson.exercises[name].solver else rng.choice(samples)
        for name, samples in _right_answers(lesson.name).items()
    }
    if mistakes and student % MISTAKEN_EVERY == 0:
        known, unknown = _wrong_answers(lesson.name)
        mistake = unknown[group // 2 % len(unknown)] if group % 2 else rng.choice(known)
        chosen[mistake.exercise] = mistake
    written = {question.name: f"Answer {student}." for question in lesson.outline.questions}
    return {name: _renamed(sample.code).replace(ANY_STUDENT, str(student)) for name, sample in chosen.items()} | written


def write_class(
    lesson: MasterLesson, students: int, folder: Path, *, mistakes: bool = True, plots: bool = True
) -> Path:
    rng = random.Random(0)
    picture = base64.b64encode(rng.randbytes(PLOT_BYTES * 3 // 4)).decode()
    for student in range(students):
        notebook = fill_in(lesson, _answers(lesson, student, rng, mistakes))
        if plots and student % PLOTS_EVERY == PLOTS_EVERY - 1:
            last_code_cell = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"][-1]
            last_code_cell["outputs"] = [
                {"output_type": "display_data", "metadata": {}, "data": {"image/png": picture}}
            ]
        text = msgspec.json.format(json.dumps(notebook), indent=1)
        write_atomically(folder / f"s{student:05}" / lesson.name / lesson.notebook.name, text)
    return folder
