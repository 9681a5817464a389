"""What a lesson's checks.py, mistakes.py and right_answers.py import."""

from autograder.checks.catalogue import mistake, right_answer
from autograder.checks.exercise import Criterion, Exercise, close, leaves_arguments_unchanged
from autograder.checks.forms import Array, Indices, ListOf, Number, Parts
from autograder.common.messages import msg

__all__ = [
    "Array",
    "Criterion",
    "Exercise",
    "Indices",
    "ListOf",
    "Number",
    "Parts",
    "close",
    "leaves_arguments_unchanged",
    "mistake",
    "msg",
    "right_answer",
]
