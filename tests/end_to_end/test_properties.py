"""Damage to a notebook, or to the worker's replies, always gives a result and never unearned points."""

import io
import json
import os
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

import msgspec
import numpy as np
import pytest
from helpers import LESSON, RIGHT, SQUARED_NORM, code_cell, notebook
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.checks.plain_values import Opaque
from autograder.classroom.collect.files import File
from autograder.classroom.collect.students import HandedIn, Student
from autograder.classroom.collect.submissions import read_students
from autograder.course.folder import Course
from autograder.engine.feedback_text import compose_message
from autograder.engine.run.launch import Launcher, Worker, new_launcher
from autograder.engine.run.protocol import Outcome, Reply
from autograder.engine.run.session import Session
from autograder.engine.run.wire_values import encode

# No damage below can turn it into a right answer.
WRONG = "def distance(X, w, b):\n    return np.ones(len(X))"
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**63) | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=6,
)
ARRAYS = st.builds(np.full, st.lists(st.integers(0, 3), max_size=3), st.floats() | st.booleans() | st.integers(-9, 9))


@pytest.fixture(scope="module")
def grader(new_course):
    course = Course(new_course())
    lesson = course.masters[LESSON]
    with closing(new_launcher(course.settings, [course.root], preload=False)) as launcher:
        yield lesson, [lesson.key(name, "1") for name in lesson.exercises], launcher


def graded(grader, data):
    lesson, keys, launcher = grader
    student = Student("s", files=[HandedIn(File(("s", "x.ipynb"), len(data), partial(io.BytesIO, data)))])
    [submission], _ = read_students([student], {LESSON: lesson.outline}, [LESSON])
    if not submission.versions:
        assert submission.notes
        return {}
    [work] = submission.versions.values()
    results = {result.name: result for result in lesson.assess(work.code, keys, partial(Session, launcher))}
    assert list(results) == list(RIGHT)
    assert all(result.status != "grader_error" and compose_message(result) for result in results.values())
    return results


def earning(results):
    return [name for name, result in results.items() if result.credit]


@settings(max_examples=50)
@given(data=st.data())
def test_damaged_bytes(grader, data):
    cells = [code_cell(source) for source in (RIGHT | {"distance": WRONG}).values()]
    damaged = bytearray(json.dumps({"cells": cells}).encode())
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(damaged)))
        damaged[start : start + data.draw(st.integers(0, 20))] = data.draw(st.binary(max_size=4))
    assert "distance" not in earning(graded(grader, bytes(damaged)))


@settings(max_examples=50)
@given(data=st.data())
def test_damaged_structure(grader, data):
    made = notebook(distance=WRONG)
    for _ in range(data.draw(st.integers(1, 6))):
        target = data.draw(st.sampled_from([made, *(cell for cell in made["cells"] if cell["cell_type"] == "code")]))
        target[data.draw(st.sampled_from(["source", "cell_type", "metadata", "id", "input", "worksheets"]))] = (
            data.draw(JUNK)
        )
    assert "distance" not in earning(graded(grader, json.dumps(made).encode()))


@settings(max_examples=40)
@given(data=st.data())
def test_shuffled_copied_and_added_cells_cost_nothing(grader, data):
    made = notebook(distance=SQUARED_NORM)
    extra = data.draw(st.lists(st.sampled_from(made["cells"]) | st.text(max_size=12).map(code_cell), max_size=6))
    made["cells"] = data.draw(st.permutations(made["cells"] + extra))
    results = graded(grader, json.dumps(made).encode())
    assert [name for name, result in results.items() if result.credit < 1] == ["distance"]
    assert results["distance"].mistake == "squared-norm"


class Replaying(Launcher):
    """A worker that sends given bytes."""

    def __init__(self, settings, stream):
        super().__init__(settings)
        self.stream = stream

    def start(self, *_):
        replies = tempfile.TemporaryFile()  # noqa: SIM115
        replies.write(b"\0\0\0\5ready" + self.stream)
        replies.seek(0)
        return Worker(os.getpid(), open(os.devnull, "wb"), replies, Path(os.devnull), lambda: 1)  # noqa: SIM115


def judged(grader, stream):
    lesson, keys, _ = grader
    results = lesson.assess([], keys, partial(Session, Replaying(lesson.course.settings, stream)))
    assert len(results) == len(keys)
    assert all(result.status != "grader_error" for result in results)
    return results


def framed(data):
    return len(data).to_bytes(4) + data


def test_right_values_earn_the_points(grader):
    honest = encode(Reply("ran", encode([case.reference for case in grader[1][0].cases])))
    assert judged(grader, framed(honest))[0].credit == 1


@settings(max_examples=150)
@given(data=st.data())
def test_forged_values(grader, data):
    value = data.draw(JUNK | ARRAYS | st.lists(ARRAYS, max_size=2) | st.just(Opaque("x")))
    key = data.draw(st.sampled_from(grader[1]))
    outcomes = [Outcome([value] * data.draw(st.sampled_from([1, 1, 1, 0, 2])))] * len(key.cases)
    reply = msgspec.structs.asdict(Reply("ran", encode(outcomes)))
    reply |= data.draw(st.dictionaries(st.sampled_from([*reply, "score"]), JUNK | st.just("limit"), max_size=1))
    assert not any(result.credit for result in judged(grader, framed(encode(reply)) * 5))


@settings(max_examples=150)
@given(data=st.data())
def test_damaged_stream(grader, data):
    stream = bytearray(framed(encode(Reply("ran", encode([Outcome([np.ones(3)])] * len(grader[1][0].cases))))))
    start = data.draw(st.integers(0, 120))
    stream[start : start + data.draw(st.integers(0, 3))] = data.draw(st.binary(max_size=3))
    assert not any(result.credit for result in judged(grader, bytes(stream)))
