"""What a lesson's checks.py, mistakes.py and right_answers.py import."""

from autograder.checks.any_value import Value
from autograder.checks.catalogue import Violation, mistake, right_answer
from autograder.checks.comparing import close, same
from autograder.checks.examples import examples_of
from autograder.checks.exercise import Criterion, Exercise, in_any_order, leaves_arguments_unchanged
from autograder.checks.forms import Array, Indices, Labels, ListOf, Number, Parts, Record
from autograder.checks.questions import choice, numeric
from autograder.checks.slips import Recipe, Slip, Step
from autograder.common.messages import msg

__all__ = [
    "Array",
    "Criterion",
    "Exercise",
    "Indices",
    "Labels",
    "ListOf",
    "Number",
    "Parts",
    "Recipe",
    "Record",
    "Slip",
    "Step",
    "Value",
    "Violation",
    "choice",
    "close",
    "examples_of",
    "in_any_order",
    "leaves_arguments_unchanged",
    "mistake",
    "msg",
    "numeric",
    "right_answer",
    "same",
]
