"""The class that is timed. Its answers are the lessons' model-written samples, made textually unique."""

import ast
import base64
import json
import random
from pathlib import Path

from autograder.classroom.demo.notebooks import fill_in
from autograder.common.files import write_atomically
from autograder.course.master import MasterLesson
from autograder.course.samples import SampleCode, sample_code

SOLVER_STYLES = ("_slsqp_gradient", "_slsqp_plain", "_smo")
# Every third student makes a mistake, and every tenth notebook carries this much in saved plots.
MISTAKEN_EVERY, PLOTS_EVERY, PLOT_BYTES = 3, 10, 3 * 2**20


def _made_unique(sample: SampleCode, student: int) -> str:
    """Renames the parameters, so that the code differs in more than a comment."""
    module = ast.parse(sample.code)
    function = module.body[-1]
    assert isinstance(function, ast.FunctionDef)
    parameters = {parameter.arg for parameter in function.args.args}
    for node in ast.walk(function):
        if isinstance(node, ast.arg) and node.arg in parameters:
            node.arg += f"_{student}"
        elif isinstance(node, ast.Name) and node.id in parameters:
            node.id += f"_{student}"
    return ast.unparse(module)


def write_class(lesson: MasterLesson, students: int, folder: Path, seed: int = 0) -> Path:
    rng = random.Random(seed)
    right, wrong = sample_code(lesson, "right_answers"), sample_code(lesson, "mistakes")
    plot = {
        "output_type": "display_data",
        "metadata": {},
        "data": {"image/png": base64.b64encode(rng.randbytes(PLOT_BYTES * 3 // 4)).decode()},
    }
    for student in range(students):
        style = SOLVER_STYLES[student // MISTAKEN_EVERY % len(SOLVER_STYLES)]
        chosen = {}
        for name, exercise in lesson.exercises.items():
            samples = [s for s in right if s.exercise == name and (not exercise.solver or s.name.endswith(style))]
            # A solver with no styles of its own is composed from the student's other answers, as the reference is.
            chosen[name] = rng.choice(samples or [SampleCode(name, name, None, lesson.reference_code[name])])
        if student % MISTAKEN_EVERY == 0:
            mistake = rng.choice(wrong)
            chosen[mistake.exercise] = mistake
        answers = {name: _made_unique(sample, student) for name, sample in chosen.items()}
        notebook = fill_in(
            lesson, answers | {question.name: f"Answer {student}." for question in lesson.outline.questions}
        )
        if student % PLOTS_EVERY == PLOTS_EVERY - 1:
            [cell for cell in notebook["cells"] if cell["cell_type"] == "code"][-1]["outputs"] = [plot]
        write_atomically(folder / f"s{student:04}" / lesson.name / lesson.notebook.name, json.dumps(notebook, indent=1))
    return folder
