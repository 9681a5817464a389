import pytest

from autograder.classroom.lms.canvas_columns import lesson_named
from autograder.classroom.lms.filling import read_number

TITLES = {"02_margin": "Lesson 2: The margin", "03_hard_margin": "Lesson 3: The hard-margin SVM"}


@pytest.mark.parametrize(
    "title",
    ["02_margin", "Lesson 2", "LESSON 02 - Margin", "Homework 3: The margin", "HW2 (02_margin.ipynb)", "課題2 margin"],
)
def test_a_title_that_names_the_lesson(title):
    assert lesson_named(f"{title} (123)", TITLES) == "02_margin"


@pytest.mark.parametrize(
    "title",
    [
        "Homework 2",
        "Marginal likelihood essay",
        "Final project",
        "Lesson 2 quiz",
        "Lesson 3: Margin",
        "Lesson 2.1",
        "第2回",
    ],
)
def test_a_title_that_leaves_doubt(title):
    assert lesson_named(f"{title} (123)", TITLES) is None


def test_a_longer_topic_is_another_lesson():
    assert lesson_named("Hard margin (123)", TITLES) == "03_hard_margin"


@pytest.mark.parametrize(
    ("text", "value"), [("10.000", 10), ("100,00", 100), ("1,000.00", 1000), ("１０", 10), ("nan", None), ("", None)]
)
def test_maxima(text, value):
    assert read_number(text) == value
