"""Exercises made on the spot, with no catalogue, and answers to them assessed in a real worker."""

import atexit
from dataclasses import replace
from functools import cache, partial
from textwrap import dedent

import numpy as np

from autograder.checks import Criterion, Exercise
from autograder.engine.answer_key import AnswerKey
from autograder.engine.assess import assess
from autograder.engine.rules import Limits, Rules
from autograder.engine.run.launch import new_launcher
from autograder.engine.run.one_case import call_case
from autograder.engine.run.session import Session

RULES = Rules(Limits(cpu_seconds=0.3, solver_cpu_seconds=0.6))


@cache
def _launcher():
    launcher = new_launcher(RULES, [], preload=False)
    atexit.register(launcher.close)
    return launcher


def key_for(reference, cases, name="f", examples=0, **declared):
    """The first `examples` cases count as the author's own, and the rest as drawn."""
    declared.setdefault("criteria", [Criterion("The result is right.", 1)])
    exercise = Exercise(name=name, examples=cases[:examples], **declared)

    def solve(arguments):
        return call_case(reference, exercise.calls_for(arguments))

    return replace(AnswerKey.build(exercise, cases, list(map(solve, cases))), solve=solve)


def assess_all(keys, *cells, **how):
    cells = ["import numpy as np", *(dedent(cell).strip("\n") for cell in cells)]
    points = {key.exercise.name: key.exercise.points for key in keys}
    return assess(cells, points, keys, RULES, partial(Session, _launcher()), **how)


def assess_one(key, *cells, **how):
    [result] = assess_all([key], *cells, **how)
    return result


def words(result):
    return " ".join(str(finding.text) for finding in result.findings)


def random_lists(count=30):
    rng = np.random.default_rng(0)
    return [rng.integers(0, 9, rng.integers(2, 8)).tolist() for _ in range(count)]


def random_points(count=20, columns=(2, 3, 4)):
    rng = np.random.default_rng(0)
    for _ in range(count):
        rows, features = rng.integers(2, 6), rng.choice(columns)
        X, w = rng.uniform(-3, 3, (rows, features)).round(2), rng.uniform(-3, 3, features).round(2)
        yield {"X": X, "w": w, "b": float(rng.uniform(-2, 2))}
