import importlib
import sys

import hypothesis
import numpy as np
import pytest
from hypothesis import strategies as st
from hypothesis.internal.conjecture import providers
from known_answers import LESSON_OF, key_of

from autograder.checks import Criterion, Exercise
from autograder.checks.strategies import Grid, arrays, isolated, labels, tables
from autograder.course.drawing import draw


def smallest(strategy, condition):
    with isolated():
        return hypothesis.find(strategy, condition, settings=hypothesis.settings(max_examples=500))


def drawn(strategy, count=50):
    exercise = Exercise(name="f", criteria=[Criterion("Right.", 1)], inputs=st.fixed_dictionaries({"x": strategy}))
    return [case["x"] for case in draw(exercise, "seed", count)]


@pytest.mark.parametrize("grid", [Grid(-3, 3, 0.25), Grid(2, 9), Grid(-5, -1, 0.5), Grid(0.15, 0.25, 0.01)])
def test_a_grid_reaches_each_of_its_values(grid):
    data = b"".join(code.to_bytes(grid.code_bytes) for code in range(256))
    wanted = np.arange(grid.low, grid.high + grid.step / 2, grid.step)
    assert np.unique(grid.values(data)) == pytest.approx(wanted)


def test_an_integer_step_gives_integers_and_a_float_step_floats():
    assert [drawn(arrays(2, 0, 3, step), 1)[0].dtype.kind for step in (1, 1.0)] == ["i", "f"]


def test_a_table_shrinks_to_one_row_of_small_whole_numbers():
    table = smallest(tables(1, 9, X=Grid(-9, 9, 0.001, columns=3)), lambda table: (table["X"][:, 1] < 0).any())
    assert table["X"].tolist() == [[0, -1, 0]]


def test_labels_always_have_both_classes():
    assert all(set(y) == {1, -1} for y in drawn(labels(3), 6))


def test_drawn_cases_are_not_all_tiny():
    assert sum(len(items) > 5 for items in drawn(st.lists(st.integers()))) > 5


def test_a_loaded_modules_constants_do_not_change_the_cases(tmp_path, monkeypatch):
    before = drawn(st.integers(1000, 9999), 100)
    (tmp_path / "students_module.py").write_text(f"LUCKY = {list(range(1000, 9999, 97))}", encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "students_module", importlib.import_module("students_module"))
    assert drawn(st.integers(1000, 9999), 100) == before


def test_the_private_function_that_is_replaced_still_gives_hypothesis_its_constants(monkeypatch):
    calls = []
    monkeypatch.setattr(providers, "_get_local_constants", lambda: calls.append(1) or providers.Constants())
    hypothesis.settings(max_examples=200)(hypothesis.given(st.integers())(lambda number: None))()
    assert calls


@pytest.mark.parametrize("exercise", LESSON_OF)
def test_the_simplest_input_of_each_exercise_is_small_and_valid(exercise):
    key = key_of(exercise)
    case = key.case_for(smallest(key.exercise.inputs, lambda arguments: True))
    assert sum(map(np.size, case.arguments.values())) <= 30
