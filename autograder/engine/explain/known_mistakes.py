"""Names a mistake by its behaviour."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from autograder.checks.by_name import call_by_name
from autograder.checks.exercise import Exercise, close, nothing_changed
from autograder.checks.plain_values import as_numbers
from autograder.engine.answer_key import AnswerKey, KnownMistake
from autograder.engine.judge.case_result import CaseResult, read_trial
from autograder.engine.run.protocol import Outcome

NO_RETURN = "The function gives back None. Printing or computing a result is not enough: `return` it."
CHANGES_ARGUMENTS = (
    "The function writes into an array that it was given, so the caller's data changes. "
    "`-=`, `/=`, `a[i] = ...` and `.sort()` all work in place. Build a new array, or work on a copy."
)


def _is_undefined(outcome: Outcome) -> bool:
    """Python divides by zero with an exception, and NumPy with NaN or infinity."""
    if outcome.raised:
        return outcome.raised.type_name == "ZeroDivisionError"
    numbers = as_numbers(outcome.values[0])
    return numbers is not None and not np.isfinite(numbers).all()


def same_values(first: Any, second: Any, tolerance: float) -> bool:
    a, b = as_numbers(first), as_numbers(second)
    if a is not None and b is not None:
        finite = np.isfinite(a)
        return np.array_equal(finite, np.isfinite(b)) and close(a[finite], b[finite], tolerance)
    if isinstance(first, list | np.ndarray) and isinstance(second, list | np.ndarray):
        if any(isinstance(value, np.ndarray) and not value.ndim for value in (first, second)):
            return False
        return len(first) == len(second) and all(map(same_values, first, second, [tolerance] * len(first)))
    return a is None and b is None and type(first) is type(second) and first == second


def _ask(function: Callable[..., Any], trial: CaseResult) -> Any:
    """A signature or symptom may not cope with a result that is far off. It then tells nothing."""
    try:
        return call_by_name(function, trial.values) if trial.values else None
    except Exception:
        return None


def _behaves_alike(exercise: Exercise, trial: CaseResult, known: Outcome) -> bool | None:
    """None if this case tells nothing."""
    seen = trial.outcome
    if known.changed and not seen.changed:
        return False
    if seen.raised and known.raised:
        return None if seen.raised.type_name == known.raised.type_name else False
    if seen.raised or known.raised:
        return _is_undefined(seen) and _is_undefined(known)
    if exercise.signature and trial.values:
        other = read_trial(exercise, trial.case, known)
        if other.values is None:
            return False
        mine, theirs = _ask(exercise.signature, trial), _ask(exercise.signature, other)
        return None if mine is None or theirs is None else same_values(mine, theirs, exercise.signature_tolerance)
    return same_values(seen.values, known.values, exercise.signature_tolerance)


def _matches(exercise: Exercise, trials: Sequence[CaseResult], mistake: KnownMistake) -> bool:
    evidence = False
    # Failed cases first: they rule out most mistakes at once.
    for index, trial in sorted(enumerate(trials), key=lambda item: not item[1].failures):
        if trial.case.reference:
            alike = _behaves_alike(exercise, trial, mistake.outcome(index))
            if alike is False:
                return False
            evidence = evidence or bool(alike)
    return evidence


def name_mistake(key: AnswerKey, trials: Sequence[CaseResult]) -> tuple[str, str] | None:
    """A label and its explanation."""
    exercise = key.exercise
    failed = [trial for trial in trials if trial.failures and trial.case.reference]
    if not failed:
        return None
    # A symptom describes wrong results, and may well be true of a right one.
    wrong = [trial for trial in failed if any(c.holds is not nothing_changed for c in trial.failures)]
    for mistake in key.mistakes:
        if mistake.label not in exercise.symptoms and _matches(exercise, trials, mistake):
            return mistake.label, mistake.explanation
    explanations = {mistake.label: mistake.explanation for mistake in key.mistakes}
    for label, symptom in exercise.symptoms.items():
        if wrong and label in explanations and all(_ask(symptom, trial) for trial in wrong):
            return label, explanations[label]
    if all(trial.outcome.values and trial.outcome.values[0] is None for trial in trials):
        return "no-return", NO_RETURN
    return None if wrong else ("changes-arguments", CHANGES_ARGUMENTS)
