"""Answers that were written for other inputs, and findings that must claim no more than was seen."""

import numpy as np
import pytest
from made_exercises import assess_one, key_for, random_lists, random_points, words

from autograder.checks import Array, Number

POINTS = list(random_points())
SCORES = key_for(lambda X, w, b: X @ w + b, POINTS, returns=Array(lambda X: len(X)))
LABELS = [{"y": np.where(np.array([0, *items]) > 3, 1, -1)} for items in random_lists()]
SHARE = key_for(lambda y: np.mean(y == 1), LABELS, returns=Number())


@pytest.mark.parametrize(
    ("key", "source", "label"),
    [
        (SHARE, "def f(y): return np.count_nonzero(y) / len(y)", "zero-one-labels"),
        (SCORES, "def f(X, w, b): return b + sum(w[i] * X[i] for i in range(len(X)))", "one-row-formula"),
        (SCORES, "def f(X, w, b): return [b + w @ X[:, i] for i in range(X.shape[1])]", "input-transposed"),
    ],
)
def test_the_convention_that_an_answer_follows_is_named(key, source, label):
    result = assess_one(key, source)
    assert label in result.labels
    assert result.score == 0


def test_no_convention_is_named_for_an_answer_that_is_wrong_under_it_too():
    assert "zero-one-labels" not in assess_one(SHARE, "def f(y): return np.count_nonzero(y) / (len(y) + 1)").labels


def test_a_none_that_is_returned_on_purpose_is_not_called_a_missing_return():
    result = assess_one(SHARE, "def f(y):\n    if len(y) < 99:\n        return None\n    return np.mean(y == 1)")
    assert (result.findings[0].label, result.findings[0].line) == ("returns-none", 3)
    assert "Printing" not in words(result)


def test_a_wrong_form_is_named_beside_a_further_fault():
    result = assess_one(SCORES, "def f(X, w, b): return X[:, :3] @ w[:3] + b, b")
    assert result.mistake == "extra-results"
    assert "further fault" in words(result)


def test_a_builtin_in_place_of_the_argument_is_located():
    key = key_for(lambda lst: [2 * item for item in lst], [{"lst": items} for items in random_lists()])
    result = assess_one(key, "def f(lst):\n    return [2 * item for item in list]")
    assert "the variable that you mean" in words(result)


def test_an_argument_that_seldom_matters_is_not_said_to_have_no_effect():
    cases = [case | {"cap": float(cap)} for case, cap in zip(POINTS, np.resize([50, 60, 70, 0.5], 20), strict=True)]
    key = key_for(lambda X, w, b, cap: X @ w + b * cap, cases, returns=Array(lambda X: len(X)))
    result = assess_one(key, "def f(X, w, b, cap): return np.sin(X @ w) ** 3 + np.cos(b) + (cap < 1)")
    assert result.status == "failed"
    assert "unused-argument" not in result.labels


def test_a_loop_that_is_stopped_on_its_jump_back_still_gets_a_line():
    source = "def f(y):\n    for item in itertools.count():\n        if item < 0:\n            y = item"
    problem = str(assess_one(SHARE, "import itertools", source).problem)
    assert "It was stopped on line" in problem
    assert "line 0" not in problem


def test_the_form_of_the_result_is_never_asked_about_a_single_row():
    key = key_for(lambda X, w, b: X.sum(axis=0), POINTS, returns=Array(lambda X: X.shape[1]))
    result = assess_one(key, "def f(X, w, b): return X[1:].sum(axis=0)")
    assert "`X[1:]`" in words(result)
