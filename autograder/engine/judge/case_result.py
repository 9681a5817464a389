"""Applies an exercise's criteria to one case."""

from dataclasses import dataclass, field
from typing import Any

from autograder.checks.by_name import call_by_name
from autograder.checks.exercise import Criterion, Exercise, nothing_changed
from autograder.checks.forms import WrongForm
from autograder.engine.answer_key import Case
from autograder.engine.run.protocol import Outcome


@dataclass
class CaseResult:
    case: Case
    outcome: Outcome
    # What authors' functions can ask for. None if the call raised or its result has the wrong form.
    values: dict[str, Any] | None = None
    fault: str = ""
    failures: dict[Criterion, str] = field(default_factory=dict)


def read_trial(exercise: Exercise, case: Case, outcome: Outcome) -> CaseResult:
    if outcome.raised:
        return CaseResult(case, outcome, fault=outcome.raised.detail or outcome.raised.type_name)
    try:
        got, *again = [
            exercise.returns.read(value, arguments, "The result")
            for value, arguments in zip(outcome.values, case.calls, strict=True)
        ]
    except WrongForm as error:
        return CaseResult(case, outcome, fault=str(error))
    values = case.arguments | {
        "got": got,
        "again": again,
        "expected": case.expected,
        "changed": outcome.changed,
    }
    return CaseResult(case, outcome, values)


def _verdict(exercise: Exercise, criterion: Criterion, trial: CaseResult) -> Any:
    if criterion.holds is nothing_changed:
        return nothing_changed(trial.outcome.changed)
    if trial.values is None:
        return trial.fault
    try:
        return call_by_name(criterion.holds, trial.values)
    except Exception:
        # If the criterion cannot judge the reference either, the fault is the grader's and this raises.
        if trial.case.reference:
            call_by_name(criterion.holds, read_trial(exercise, trial.case, trial.case.reference).values or {})
        return False


def judge_case(exercise: Exercise, case: Case, outcome: Outcome) -> CaseResult:
    trial = read_trial(exercise, case, outcome)
    for criterion in case.criteria:
        verdict = _verdict(exercise, criterion, trial)
        if isinstance(verdict, str) or not verdict:
            trial.failures[criterion] = verdict or ""
    return trial
