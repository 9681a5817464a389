import numpy as np
import pytest
from known_answers import LESSON_OF, LESSONS, defined, fails, handout_key_of, key_of, labels_for

from autograder.checks import Criterion, Exercise, Number, Recipe, Slip, Step, Value
from autograder.checks.slips import MOST_ROUTES, Walk, labels_of
from autograder.course.samples import combined_slips
from autograder.engine.run.protocol import Outcome, Raised
from autograder.engine.run.wire_values import encode
from autograder.engine.sketches import agree, sketch_all

AREA = Recipe(
    "area",
    Step("square", lambda r: r**2),
    Slip("doubled", lambda r: 2 * r),
    Step("pi", lambda: np.pi),
    Slip("rough-pi", lambda value: value, value=[3, 3.14]),
    Step("result", lambda pi, square: pi * square),
    Slip("no-pi", lambda square: square),
)


def test_routes_combine_slips_of_different_steps():
    results = {(labels_of(route), Walk({"r": 5}).result_of(route)) for route in AREA.routes(2)}
    assert results == {
        (("doubled", "rough-pi"), 30),
        (("doubled", "rough-pi"), 3.14 * 10),
        (("doubled", "no-pi"), 10),
    }


def test_a_slip_in_an_unused_step_is_not_combined():
    assert AREA.routes(3) == []


def test_only_common_slips_are_combined_when_there_are_too_many():
    many = Slip("rare", lambda x, amount: x + amount, amount=range(MOST_ROUTES))
    parts = [Step("x"), many, Slip("first", lambda x: -x), Step("x"), Slip("second", lambda x: 2 * x)]
    _, pairs = Recipe("f", *parts, most_slips=2, common=["first", "second"]).searched_routes()
    assert list(map(labels_of, pairs)) == [("first", "second")]


def test_a_misspelt_name_in_a_step_is_found():
    assert AREA.unknown_names(["radius"]) == {"r"}


def sketches_agree(form, first, second):
    exercise = Exercise(name="f", criteria=[Criterion("Right.", 1)], returns=form)
    outcomes = [value if isinstance(value, Outcome) else Outcome([value]) for value in (first, second)]
    seen, known = sketch_all(exercise, [([{}], None, outcome) for outcome in outcomes])[:, None]
    return agree(seen, known, exercise.signature_tolerance).item()


@pytest.mark.parametrize(
    ("form", "first", "second", "alike"),
    [
        (Number(), [1.0, 2e9], np.array([1 + 1e-8, 2e9 + 1]), True),
        (Number(), [1.0, 2.0], [2.0, 1.0], False),
        (Number(), [1.0, 2e9], [1.001, 2e9], False),
        (Number(), [1.0, 2.0], [[1.0, 2.0]], False),
        (Number(), np.nan, Outcome([], [], Raised("ZeroDivisionError", "")), True),
        (Number(), np.nan, Outcome([], [], Raised("ValueError", "")), False),
        (Value(), [1, 2], (1, 2), False),
        (Value(), True, 1, False),
        (Value(), {"a": [1.0], "b": "x"}, {"b": "x", "a": [1 + 1e-9]}, True),
        (Value(), ["x"], ["y"], False),
    ],
)
def test_sketches_agree_when_results_do(form, first, second, alike):
    assert sketches_agree(form, first, second) == alike


def kth_bias(lam, X, y, w):
    kept = np.flatnonzero(lam > 1e-5)
    return (lam * y)[kept] @ X[kept] @ X[kept[0]] - y[kept[0]]


@pytest.mark.parametrize("key", [key_of, handout_key_of])
@pytest.mark.parametrize(
    ("exercise", "answer", "labels"),
    [
        ("distance", lambda X, w, b: abs(X @ w - b) / (w @ w), {"bias-subtracted", "squared-norm"}),
        ("distance", lambda X, w, b: abs(X @ w + b) / (w @ w), {"squared-norm"}),
        ("distance", lambda X, w, b: abs(X @ w + b) / np.cbrt(w @ w), set()),
        ("polynomial_kernel", lambda A, B, degree, *_: (1 + A @ B.T) ** degree, {"no-gamma", "coef0-fixed"}),
        ("bias", kth_bias, {"absolute-cut", "w-recomputed", "negated", "one-support-vector"}),
        ("fit_min_max", lambda X: (np.ptp(X, axis=0), X.min(axis=0)), {"range-not-max", "swapped-order"}),
    ],
)
def test_every_cause_is_named_and_no_other(key, exercise, answer, labels):
    assert set(labels_for(key(exercise), answer)) == labels


def test_only_what_all_the_smallest_explanations_share_is_named():
    # Half the double sum is also "the whole is negated" and "the double sum is added", once Σλ is missing.
    assert labels_for(key_of("dual_objective"), lambda lam, X, y: np.sum(((lam * y) @ X) ** 2) / 2) == ["no-first-sum"]


def test_right_results_are_not_put_down_to_slips_that_cancel():
    def answer(lam, X, y):
        value = lam.sum() - np.sum(((lam * y) @ X) ** 2) / 2
        lam += 1
        return value

    assert labels_for(key_of("dual_objective"), answer) == []


def test_a_slip_is_named_whatever_the_answer_does_with_edge_cases():
    def answer(X, lo, hi):
        return np.where(hi == lo, 17.0, X / (hi - lo))

    assert labels_for(key_of("min_max_scale"), answer) == ["shift-left-out"]


def test_the_handout_holds_no_code_and_is_small():
    recorded = encode(key_of("distance").record())
    assert b"lambda" not in recorded and b"np.linalg" not in recorded
    assert len(recorded) < 100_000


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_each_recipe_is_right_without_its_slips(lesson):
    for exercise, _, code in combined_slips(lesson, 0):
        assert not fails(exercise, defined(exercise, code)), code


def test_two_slips_written_as_code_get_no_label_of_a_third():
    pairs = [sample for sample in combined_slips(LESSON_OF["distance"], 2) if sample[0] == "distance"][::9]
    found = [(set(labels), set(labels_for(key_of(name), defined(name, code)))) for name, labels, code in pairs]
    assert sum(named == given for given, named in found) > 0.8 * len(found)
    assert all(named <= given or len(named) == 1 for given, named in found)


def oversample_by_position_of_class(y, seed):
    counts = np.unique(y, return_counts=True)[1]
    extra = np.random.default_rng(seed).choice(np.flatnonzero(y == counts.argmin()), np.ptp(counts))
    return np.append(np.flatnonzero(y == counts.argmax()), extra)


def test_a_value_error_alone_is_no_evidence_for_a_second_slip():
    assert "assumes-positive-is-smaller" not in labels_for(key_of("oversample"), oversample_by_position_of_class)


def ascent_that_clips_and_then_projects(K, y, C):
    lam = np.zeros(len(y))
    for _ in range(1000):
        lam = np.clip(lam + 0.01 * (1 - y * (K @ (lam * y))), 0, C)
        lam -= lam @ y / len(y) * y
    return lam


def test_a_stray_violation_does_not_hide_the_symptom_of_the_other_results():
    assert labels_for(key_of("solve_soft_dual"), ascent_that_clips_and_then_projects)
