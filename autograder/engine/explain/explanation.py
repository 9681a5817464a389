"""Why an answer failed: a headline, an example and findings that are all about the same thing."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from autograder.checks.exercise import Criterion
from autograder.common.messages import Text, authored, msg, sentences
from autograder.engine.answer_key import AnswerKey
from autograder.engine.explain.example import choose, example_of
from autograder.engine.explain.known_mistakes import Named, name_mistakes
from autograder.engine.explain.result_patterns import result_pattern
from autograder.engine.judge.answer import Answer
from autograder.engine.judge.case_result import CaseResult
from autograder.engine.judge.verdict import Verdict
from autograder.engine.results import Example, Finding

NO_RETURN = msg("The function gives back None. Printing or computing a result is not enough: `return` it.")
CHANGES_ARGUMENTS = msg(
    "The function writes into an argument, so the caller's data changes. "
    "`-=`, `/=`, `a[i] = ...` and `.sort()` all work in place. Build a new value, or work on a copy."
)


@dataclass
class Explanation:
    # The case that is shown, and the criterion that it is shown for.
    trial: CaseResult
    criterion: Criterion
    problem: Text
    findings: list[Finding] = field(default_factory=list)
    example: Example | None = None


def _problem(trial: CaseResult, criterion: Criterion) -> Text:
    """A result that could not be read has broken no particular rule."""
    if trial.values is None and trial.failures[criterion] == trial.fault:
        return trial.fault
    return sentences(msg("This does not hold: {rule}", rule=authored(criterion.sentence)), trial.failures[criterion])


@lru_cache(maxsize=128)
def _named(key: AnswerKey, verdict: Verdict) -> Named:
    named = name_mistakes(key, verdict.trials)
    if named.findings:
        return named
    if all(trial.outcome.values and trial.outcome.values[0] is None for trial in verdict.trials):
        return Named([Finding("no-return", None, NO_RETURN)])
    return named if verdict.wrong else Named([Finding("changes-arguments", None, CHANGES_ARGUMENTS)])


def explain(answer: Answer, verdict: Verdict, passing: Sequence[str], *, catalogue_only: bool) -> Explanation:
    named = _named(answer.key, verdict)
    showing = [trial for trial in verdict.failed if named.shows(trial)] or verdict.failed
    criterion = next(c for c in verdict.broken if any(c in trial.failures for trial in showing))
    trial = choose([trial for trial in showing if criterion in trial.failures])
    explanation = Explanation(trial, criterion, _problem(trial, criterion), list(named.findings))
    explanation.example = example_of(verdict.exercise, trial, criterion)
    if not (named.findings or catalogue_only) and (pattern := result_pattern(verdict)):
        explanation.findings.append(pattern)
    return explanation
