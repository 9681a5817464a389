"""Honest accidents cost only the exercise that they break, and the feedback names the cause."""

import json

import pytest
from accidents import HARMFUL, HARMLESS, LENGTH, WITH_HELPER, body
from helpers import (
    DISTANCE,
    SQUARED_NORM,
    blank,
    code_cell,
    configure,
    exercise,
    grade,
    lost,
    notebook,
    position,
    questions,
)

UNREADABLE = {
    "empty": ("", "empty"),
    "truncated": (json.dumps(notebook())[:-500], "not a whole notebook"),
    "web page": ("<!DOCTYPE html><html>", "web page"),
    "conflict": ("{\n<<<<<<< HEAD\n", "merge conflict"),
    "no cells": ("[1, 2]", "no cells"),
    "nested": ("[" * 10**5, "JSON"),
    "too large": (b" " * (65 * 2**20), "limit of 64 MiB"),
    "too many items": (b"[" + b"[]," * (4 * 10**6) + b"0]", "millions"),
    "another course": ({"cells": [code_cell("print(1)")]}, "none of the course's exercises"),
}


@pytest.fixture(scope="module")
def graded(new_course):
    course = new_course()
    configure(course, "[limits]\ncpu_seconds = 1\nmemory_mib = 200")
    students = HARMLESS | {name: notebook(distance=source) for name, (source, _, _) in HARMFUL.items()}
    students |= {name: content for name, (content, _) in UNREADABLE.items()}
    added_below = blank()
    added_below["cells"].insert(
        position(added_below, questions()[0]) + 1, {"cell_type": "markdown", "source": "Below."}
    )
    typed_inside = blank()
    asked = typed_inside["cells"][position(typed_inside, questions()[1]) - 1]
    asked["source"] = asked["source"].replace("(b)", "It stays. (b)")
    at_the_end = blank()
    at_the_end["cells"].append({"cell_type": "markdown", "source": "My answers."})
    students |= {
        "typed inside the question": typed_inside,
        "written at the end": at_the_end,
        "all blank": blank(),
        "written below": added_below,
        "broken last draft": notebook(distance=SQUARED_NORM, after=[DISTANCE + " +"]),
        "broken helper": notebook(distance=WITH_HELPER, before=[LENGTH + " +"]),
        "wrong earlier answer": notebook(
            decision_function="def decision_function(X, w, b):\n    return X @ w * 7",
            distance=DISTANCE.replace("X @ w + b", "decision_function(X, w, b)"),
        ),
        "changes an argument": notebook(distance=body("d = abs(X @ w + b) / np.sqrt(w @ w)", "w *= 2", "return d")),
    }
    return grade(course, students)[0]


@pytest.mark.parametrize("accident", HARMLESS)
def test_harmless_accident_costs_nothing(graded, accident):
    assert [exercise(graded[accident], name)["message"] for name in lost(graded[accident])] == []
    assert graded[accident]["score"] == graded[accident]["max_score"] > 0


@pytest.mark.parametrize("accident", HARMFUL)
def test_harmful_accident_costs_one_exercise_and_is_named(graded, accident):
    _, status, words = HARMFUL[accident]
    result = exercise(graded[accident])
    assert lost(graded[accident]) == ["distance"]
    assert (result["status"], result["score"]) == (status, 0)
    assert words in result["message"]


@pytest.mark.parametrize("accident", UNREADABLE)
def test_unreadable_file_gets_a_result_that_says_why(graded, accident):
    assert graded[accident]["score"] == 0 < graded[accident]["max_score"]
    assert UNREADABLE[accident][1] in exercise(graded[accident])["message"]


def test_known_mistake_is_named_and_others_are_not(graded):
    assert exercise(graded["mistake"])["mistake"] == "squared-norm"
    assert exercise(graded["crash"])["mistake"] is None


def test_blank_notebook_scores_nothing(graded):
    assert {result["status"] for result in graded["all blank"]["exercises"]} == {"not_attempted"}
    assert {answer["status"] for answer in graded["all blank"]["written"]} == {"blank"}
    assert graded["all blank"]["total"] == 0


def test_syntax_error_in_another_cell_is_pointed_at(graded):
    assert "A later version has a syntax error" in exercise(graded["broken last draft"])["message"]
    assert "has a syntax error. Python cannot read line 2" in exercise(graded["broken helper"])["message"]


def test_earlier_answer_is_blamed_first(graded):
    result = exercise(graded["wrong earlier answer"])
    assert "Fix `decision_function` first" in result["message"]
    assert result["mistake"] is None


def test_changed_argument_costs_its_own_criterion(graded):
    result = exercise(graded["changes an argument"])
    assert result["max_score"] / 2 < result["score"] < result["max_score"]
    assert result["mistake"] == "changes-arguments"


@pytest.mark.parametrize(
    "accident", ["untouched", "every cell copied", "cells reversed", "metadata lost", "saved by colab"]
)
def test_written_answers_are_found(graded, accident):
    assert [answer["answer"] for answer in graded[accident]["written"]] == ["My words."] * len(questions())


def test_written_answer_in_a_new_cell_counts(graded):
    assert graded["written below"]["written"][0]["answer"] == "Below."


@pytest.mark.parametrize(
    ("student", "words"), [("typed inside the question", "It stays."), ("written at the end", "My answers.")]
)
def test_written_answer_in_an_odd_place_reaches_the_marker(graded, student, words):
    answer = graded[student]["written"][1]
    assert answer["status"] == "waiting" and words in answer["answer"]


def test_written_answer_that_cannot_be_found_waits_for_a_human(graded):
    assert {answer["status"] for answer in graded["supplied cells deleted"]["written"]} == {"waiting"}
