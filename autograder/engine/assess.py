"""Turns the replies to a job into a result for each exercise."""

import math
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from autograder.checks.plain_values import to_plain
from autograder.common.files import digest
from autograder.common.messages import sentences
from autograder.engine.answer_key import AnswerKey
from autograder.engine.explain.diagnose import visible_pattern
from autograder.engine.explain.example import arguments_of, choose, example_of
from autograder.engine.explain.known_mistakes import name_mistake
from autograder.engine.judge.case_result import judge_case
from autograder.engine.results import CriterionResult, ExerciseResult, Finding, Status
from autograder.engine.rules import Rules
from autograder.engine.run.protocol import UNREADABLE_REPLY, Job, Outcome, Reply, Task
from autograder.engine.run.wire_values import decode

Runner = Callable[[Job], Iterable[Reply]]

# As many as extract/programs.py gives. A worker that claims more is not believed.
MAX_READINGS = 3

_STATUS: dict[str, Status] = {
    "blank": "not_attempted",
    "broken": "error",
    "library": "failed",
    "limit": "limit",
}


def _ended_early(key: AnswerKey, reply: Reply) -> ExerciseResult:
    result = ExerciseResult(name=key.exercise.name, status=_STATUS[reply.state], problem=reply.detail)
    if reply.state == "library":
        result.findings = [Finding("forbidden-library", None, "")]
    if reply.case is not None and 0 <= reply.case < len(key.cases):
        result.example = arguments_of(key.cases[reply.case])
    return result


def _read_outcomes(key: AnswerKey, data: bytes) -> list[Outcome]:
    """The worker applies the same limits, but nothing that it sends is trusted. Raises ValueError."""
    outcomes = decode(data, list[Outcome])
    for case, outcome in zip(key.cases, outcomes, strict=True):
        if len(outcome.values) != (0 if outcome.raised else len(case.calls)):
            raise ValueError("not one value for each call")
        outcome.values = [to_plain(value) for value in outcome.values]
    return outcomes


def _judge_outcomes(key: AnswerKey, data: bytes) -> ExerciseResult:
    exercise = key.exercise
    try:
        outcomes = _read_outcomes(key, data)
    except ValueError:
        return _ended_early(key, Reply("broken", detail=UNREADABLE_REPLY))
    trials = [judge_case(exercise, case, outcome) for case, outcome in zip(key.cases, outcomes, strict=True)]
    broken = {criterion for trial in trials for criterion in trial.failures}
    gates_hold = broken.isdisjoint(exercise.gates)
    criteria = [
        CriterionResult(
            c.sentence,
            share=c.points / exercise.points,
            holds=None if c.when and not gates_hold else c not in broken,
            earned=gates_hold and c not in broken,
        )
        for c in exercise.criteria
    ]
    if not broken:
        return ExerciseResult(name=exercise.name, status="passed", credit=1.0, criteria=criteria)

    first = next(criterion for criterion in exercise.criteria if criterion in broken)
    trial = choose([trial for trial in trials if first in trial.failures])
    label, cause = name_mistake(key, trials) or (None, visible_pattern(exercise, trials))
    broke = "" if trial.outcome.raised else f"This does not hold: {first.sentence}"
    return ExerciseResult(
        name=exercise.name,
        status="error" if trial.outcome.raised else "failed",
        findings=[Finding(label, None, cause)] if cause else [],
        credit=math.fsum(criterion.share for criterion in criteria if criterion.earned),
        problem=sentences(broke, trial.failures[first]),
        example=example_of(exercise, trial, first),
        criteria=criteria,
    )


def _grader_fault(name: str, error: Exception) -> ExerciseResult:
    # Only the type is shown: the text could quote a hidden case.
    place = traceback.extract_tb(error.__traceback__)[-1]
    problem = (
        "The grader failed on this exercise. That is not your fault and it does not count against you. "
        f"({type(error).__name__} in {place.name}, line {place.lineno})"
    )
    return ExerciseResult(name=name, status="grader_error", problem=problem)


def _blame_earlier_answers(result: ExerciseResult, used: Sequence[ExerciseResult]) -> None:
    failing = [other for other in used if other.status not in ("passed", "grader_error")]
    if result.status == "passed" or not failing:
        return
    # On top of a function that is wrong throughout, a matching behaviour may have another cause.
    if result.mistake != "forbidden-library" and any(o.credit == 0 and o.mistake != result.mistake for o in failing):
        result.findings = []
    names = " and ".join(f"`{other.name}`" for other in failing)
    result.clue = f"This answer uses {names}, which does not pass yet. Fix `{failing[0].name}` first."


def judge_reply(key: AnswerKey, reply: Reply) -> ExerciseResult:
    if reply.state != "ran":
        return _ended_early(key, reply)
    # Differently written answers often give the same results to the last bit, and so get the same verdict.
    seen = digest(reply.outcomes)
    if seen not in key.verdicts:
        try:
            with np.errstate(all="ignore"):
                key.verdicts[seen] = _judge_outcomes(key, reply.outcomes)
        except Exception as error:
            return _grader_fault(key.exercise.name, error)
    verdict = key.verdicts[seen]
    return replace(verdict, problem=sentences(reply.detail, verdict.problem) if verdict.problem else "")


def _best_readings(job: Job, keys: Mapping[str, AnswerKey], run: Runner) -> dict[str, tuple[ExerciseResult, Reply]]:
    """An answer that fails is tried again if the notebook can be read in another way."""
    best: dict[str, tuple[ExerciseResult, Reply]] = {}
    for reading in range(1, MAX_READINGS + 1):
        again = []
        for task, reply in zip(job.tasks, list(run(job)), strict=True):
            result = judge_reply(keys[task.name], reply)
            if task.name not in best or result.credit > best[task.name][0].credit:
                best[task.name] = result, reply
            if reply.has_next_reading and result.status not in ("passed", "grader_error"):
                again.append(replace(task, reading=reading))
        job = replace(job, tasks=again)
    return best


def assess(
    cells: list[str], points: Mapping[str, float], keys: Sequence[AnswerKey], rules: Rules, run: Runner
) -> list[ExerciseResult]:
    """Judges the exercises that `keys` are for. `cells` is the lesson's set-up, then the student's own cells."""
    seconds = {False: rules.limits.cpu_seconds, True: rules.limits.solver_cpu_seconds}
    tasks = [Task(key.exercise.name, key.calls, seconds[key.exercise.solver]) for key in keys]
    job = Job(cells, list(points), tasks, rules.libraries)
    judged = _best_readings(job, {key.exercise.name: key for key in keys}, run)
    for result, reply in judged.values():
        if reply.cell is not None and 0 < reply.cell < len(job.cells):
            result.answer = job.cells[reply.cell]
        _blame_earlier_answers(result, [judged[name][0] for name in reply.uses if name in judged])
        result.max_score = points[result.name]
        result.score = round(result.credit * result.max_score, 4)
    return [result for result, _ in judged.values()]
