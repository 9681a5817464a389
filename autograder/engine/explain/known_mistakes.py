"""Names an answer's mistakes by its behaviour, and names nothing that the evidence leaves open."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from autograder.checks.by_name import call_by_name
from autograder.checks.catalogue import Violation
from autograder.checks.comparing import close
from autograder.checks.exercise import nothing_changed
from autograder.checks.plain_values import as_numbers
from autograder.common.messages import authored
from autograder.engine.answer_key import AnswerKey
from autograder.engine.judge.case_result import CaseResult
from autograder.engine.results import Finding
from autograder.engine.sketches import CHANGED, RAISED, SILENT, UNDEFINED, agree, has_flag, sketch_all
from autograder.engine.wrong_answers import Table

# When some cases are set aside, this many of the rest must be wrong, and wrong as the known answer is.
FEWEST_PARTIAL_MATCHES = 4
# One broken constraint may be a solver's bad luck, and one round number a coincidence.
FEWEST_VIOLATIONS = 3
# The known answers are sifted by one case, then by a few, and only those that are left are run on all.
SIEVES = (1, 3, 8)


@dataclass(frozen=True)
class Named:
    findings: list[Finding] = field(default_factory=list)
    # Whether a known wrong answer gives the same results on every case, so that there is no more to find.
    certain: bool = False
    # Whether a failed case shows the first finding, and so may stand beside it as the example.
    shows: Callable[[CaseResult], bool] = lambda trial: True


def same_values(first: Any, second: Any, tolerance: float) -> bool:
    a, b = as_numbers(first), as_numbers(second)
    return a is not None and b is not None and close(a, b, tolerance)


class _Search:
    """Looks for the fewest slips that give a student's results."""

    def __init__(self, key: AnswerKey, trials: Sequence[CaseResult]) -> None:
        self.key = key
        self.trials = trials
        self.seen = sketch_all(key.exercise, [(t.case.calls, t.case.expected, t.outcome) for t in trials])
        self.failed = np.array([bool(trial.failures) for trial in trials])

    def _agreeing(self, table: Table, cases: np.ndarray) -> np.ndarray:
        # The same first case for every student, since it is the only one on which all known answers are run.
        rest = cases[1:]
        in_order = np.concatenate([cases[:1], rest[self.failed[rest]], rest[~self.failed[rest]]])
        answers = np.arange(len(table.labels))
        for sieve in np.split(in_order, SIEVES):
            if len(sieve) and len(answers):
                known = table.sketches(sieve, answers)
                answers = answers[agree(self.seen[sieve, None], known, self.key.exercise.signature_tolerance).all(0)]
        if len(answers) > 1:
            changes_arguments = has_flag(table.sketches(cases, answers), CHANGED).any(axis=0)
            answers = answers[changes_arguments] if changes_arguments.any() else answers
        return answers

    def labels(self, cases: np.ndarray, fewest_failed: int) -> tuple[list[str], bool]:
        """The labels common to all the smallest explanations of these cases, and whether they are the whole of one."""
        searched: list[tuple[Table, int]] = []
        for table in self.key.wrong_answers.tables():
            cases = cases[cases < table.case_count]
            telling = cases[~has_flag(self.seen[cases], SILENT)]
            if self.failed[telling].sum() < fewest_failed or has_flag(self.seen[telling], RAISED).all():
                break
            # A handout's later tables hold fewer cases. What fewer slips explain on those is no evidence for more.
            if any(len(self._agreeing(smaller, cases)) for smaller, count in searched if count > len(cases)):
                break
            if explanations := [table.labels[answer] for answer in self._agreeing(table, cases)]:
                common = [label for label in explanations[0] if all(label in other for other in explanations)]
                return self._plainest_first(common), all(len(other) == len(common) for other in explanations)
            searched.append((table, len(cases)))
        return [], False

    def _plainest_first(self, labels: list[str]) -> list[str]:
        """A slip that shows on the first failed case, and so in the example, goes before one that does not."""
        singles = self.key.wrong_answers.table(1)
        if len(labels) < 2 or singles is None:
            return labels
        first = self.failed.nonzero()[0][:1]
        case = self.trials[first[0]].case
        assert case.reference
        right = sketch_all(self.key.exercise, [(case.calls, case.expected, case.reference)])

        def is_hidden(label: str) -> bool:
            alone = np.flatnonzero([found == (label,) for found in singles.labels])
            return bool(agree(right, singles.sketches(first, alone), self.key.exercise.signature_tolerance).all())

        return sorted(labels, key=is_hidden)

    def ordinary_cases(self) -> np.ndarray:
        """Those that are no edge case, and for which the answer gave numbers."""
        is_edge = [any(criterion.when for criterion in trial.case.criteria) for trial in self.trials]
        return np.flatnonzero(~(is_edge | has_flag(self.seen, RAISED | UNDEFINED)))


def _holds(test: Callable[..., Any], trial: CaseResult) -> bool:
    """A symptom may not cope with a result that is far off. It then tells nothing."""
    try:
        return bool(trial.values and call_by_name(test, trial.values))
    except Exception:
        return False


def _findings(key: AnswerKey, labels: Sequence[str]) -> list[Finding]:
    return [Finding(label, None, authored(key.wrong_answers.explanations.get(label, ""))) for label in labels]


def _by_symptoms(key: AnswerKey, wrong: Sequence[CaseResult]) -> Named:
    """In the author's order: a symptom of every wrong result, or each violation from the first that several show."""
    symptoms = {label: test for label, test in key.exercise.symptoms.items() if label in key.wrong_answers.explanations}
    violations: dict[str, Callable[..., Any]] = {}
    for label, symptom in symptoms.items():
        if isinstance(symptom, Violation):
            if sum(_holds(symptom.test, trial) for trial in wrong) >= min(FEWEST_VIOLATIONS, len(wrong)):
                violations[label] = symptom.test
        elif not violations and all(_holds(symptom, trial) for trial in wrong):
            return Named(_findings(key, [label]), shows=partial(_holds, symptom))
    if not violations:
        return Named()
    return Named(_findings(key, list(violations)), shows=partial(_holds, next(iter(violations.values()))))


def name_mistakes(key: AnswerKey, trials: Sequence[CaseResult]) -> Named:
    """`trials` are in the order of the key's cases."""
    trials = [trial for trial in trials if trial.case.reference]
    if not any(trial.failures for trial in trials):
        return Named()
    search = _Search(key, trials)
    labels, is_whole = search.labels(np.arange(len(trials)), fewest_failed=1)
    if labels:
        return Named(_findings(key, labels), certain=is_whole)

    # A symptom describes wrong results, and may well be true of a right one.
    wrong = [trial for trial in trials if any(criterion.holds is not nothing_changed for criterion in trial.failures)]
    if wrong and (named := _by_symptoms(key, wrong)).findings:
        return named

    # A slip in the formula is the same slip, however the answer treats the edge cases.
    ordinary = search.ordinary_cases()
    if wrong and len(ordinary) < len(trials):
        labels, _ = search.labels(ordinary, FEWEST_PARTIAL_MATCHES)
    explained = {id(trials[index]) for index in ordinary}
    return Named(_findings(key, labels), shows=lambda trial: id(trial) in explained) if labels else Named()


def name_mistake(key: AnswerKey, trials: Sequence[CaseResult]) -> tuple[str, str] | None:
    findings = name_mistakes(key, trials).findings
    return (findings[0].label or "", str(findings[0].text)) if findings else None
