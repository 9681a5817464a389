"""Names an answer's mistakes by its behaviour, and names nothing that the evidence leaves open."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from autograder.checks.by_name import call_by_name, parameter_names
from autograder.checks.catalogue import Violation
from autograder.checks.exercise import nothing_changed
from autograder.common.messages import authored
from autograder.engine.answer_key import AnswerKey
from autograder.engine.judge.case_result import CaseResult
from autograder.engine.results import Finding
from autograder.engine.sketches import CHANGED, RAISED, SILENT, UNDEFINED, agree, has_flag, sketch_all
from autograder.engine.wrong_answers import Table

# When some cases are set aside, this many of the rest must be wrong, and wrong as the known answer is.
FEWEST_PARTIAL_MATCHES = 4
# One broken constraint may be a solver's bad luck.
FEWEST_VIOLATIONS = 3
# A few similar cases may share a round number by chance. A real cap shows on a good part of the wrong results.
SHARE_WITH_ONE_NUMBER = 1 / 3
# The known answers are sifted by one case, then by a few, and only those that are left are run on all.
SIEVES = (1, 3, 8)


Symptom = Callable[..., Any] | Violation
Shows = Callable[[CaseResult], Any]


def _any_trial(trial: CaseResult) -> bool:
    return True


@dataclass(frozen=True)
class Named:
    findings: list[Finding] = field(default_factory=list)
    # Whether a known wrong answer gives the same results on every case, so that there is no more to find.
    certain: bool = False
    # Whether a failed case shows the first finding, and so may stand beside it as the example.
    shows: Shows = _any_trial


class _Search:
    """Looks for the fewest slips that give a student's results."""

    def __init__(self, key: AnswerKey, trials: Sequence[CaseResult]) -> None:
        self.key = key
        self.tolerance = key.exercise.signature_tolerance
        self.seen = sketch_all(key.exercise, [(t.case.calls, t.case.expected, t.outcome) for t in trials])
        self.is_edge = np.array([any(criterion.when for criterion in trial.case.criteria) for trial in trials])
        errors = [trial.outcome.raised for trial in trials]
        self.has_value_error = np.array([error is not None and error.type_name == "ValueError" for error in errors])
        failed = np.array([bool(trial.failures) for trial in trials])
        # A case may fail in a way that its sketch does not show, and then says nothing of any slip.
        self.looks_wrong = failed & ~agree(self.seen, key.right_sketches, self.tolerance)

    def _agreeing(self, table: Table, cases: np.ndarray) -> np.ndarray:
        # The same first case for every student, since it is the only one on which all known answers are run.
        rest = cases[1:]
        in_order = np.concatenate([cases[:1], rest[self.looks_wrong[rest]], rest[~self.looks_wrong[rest]]])
        answers = np.arange(len(table.labels))
        for sieve in np.split(in_order, SIEVES):
            if len(sieve) and len(answers):
                agreement = agree(self.seen[sieve, None], table.sketches(sieve, answers), self.tolerance)
                answers = answers[agreement.all(axis=0)]
        if len(answers):
            changes_arguments = has_flag(table.sketches(cases, answers), CHANGED).any(axis=0)
            # Right results are no evidence for two slips that cancel out.
            if changes_arguments.any() or not self.looks_wrong[cases].any():
                return answers[changes_arguments]
        return answers

    def labels(self, cases: np.ndarray, fewest_wrong: int = 0) -> tuple[list[str], bool]:
        """The labels common to all the smallest explanations of these cases, and whether they are the whole of one."""
        searched: list[tuple[Table, int]] = []
        for table in self.key.wrong_answers.tables():
            cases = np.intersect1d(cases, table.cases, assume_unique=True)
            if self.looks_wrong[cases].sum() < fewest_wrong or has_flag(self.seen[cases], RAISED | SILENT).all():
                break
            # A handout's later tables hold fewer cases. What fewer slips explain on those is no evidence for more.
            if any(len(self._agreeing(smaller, cases)) for smaller, count in searched if count > len(cases)):
                break
            if explanations := [table.labels[answer] for answer in self._agreeing(table, cases)]:
                common = [label for label in explanations[0] if all(label in other for other in explanations)]
                if fewer := self._enough_for_results(searched, cases):
                    return [label for label in common if label in fewer], False
                return self._plainest_first(common), all(len(other) == len(common) for other in explanations)
            searched.append((table, len(cases)))
            # Only single slips change arguments.
            fewest_wrong = max(fewest_wrong, 1)
        return [], False

    def _enough_for_results(self, searched: Sequence[tuple[Table, int]], cases: np.ndarray) -> set[str]:
        """Fewer slips that explain every case but those with a ValueError, which has too many causes to prove one."""
        results = cases[~self.has_value_error[cases]]
        for table, _ in searched if len(results) < len(cases) and self.looks_wrong[results].any() else ():
            if len(answers := self._agreeing(table, results)):
                return set.intersection(*(set(table.labels[answer]) for answer in answers))
        return set()

    def _plainest_first(self, labels: list[str]) -> list[str]:
        """A slip that shows on the first wrong case, and so in the example, goes before one that does not."""
        singles = next(self.key.wrong_answers.tables())
        first = np.flatnonzero(self.looks_wrong)[:1]

        def is_hidden(label: str) -> bool:
            alone = np.flatnonzero([found == (label,) for found in singles.labels])
            return bool(agree(self.key.right_sketches[first], singles.sketches(first, alone), self.tolerance).all())

        return sorted(labels, key=is_hidden) if len(labels) > 1 else labels

    def ordinary_cases(self) -> np.ndarray:
        """Those that are no edge case, and for which the answer gave numbers."""
        return np.flatnonzero(~(self.is_edge | has_flag(self.seen, RAISED | UNDEFINED)))


def _ask(test: Callable[..., Any], trial: CaseResult) -> bool | float:
    """A symptom may not cope with a result that is far off, and then tells nothing."""
    if trial.outcome.raised or (trial.values is None and "returned" not in parameter_names(test)):
        return False
    try:
        answer = call_by_name(test, {"returned": trial.outcome.values[0]} | (trial.values or trial.case.arguments))
        return answer if isinstance(answer, float) else bool(answer)
    except Exception:
        return False


def _evidence_of(violation: Violation, wrong: Sequence[CaseResult]) -> Shows | None:
    answers = Counter(filter(None, (_ask(violation.test, trial) for trial in wrong)))
    if not answers:
        return None
    [(commonest, times)] = answers.most_common(1)
    is_chance = isinstance(commonest, float) and times < SHARE_WITH_ONE_NUMBER * len(wrong)
    if is_chance or times < min(FEWEST_VIOLATIONS, len(wrong)):
        return None
    return lambda trial: _ask(violation.test, trial) == commonest


def _by_symptoms(symptoms: Mapping[str, Symptom], wrong: Sequence[CaseResult]) -> dict[str, Shows]:
    """In the author's order: one symptom of every wrong result, or else the violations."""
    found: dict[str, Shows] = {}
    for label, symptom in symptoms.items():
        if isinstance(symptom, Violation):
            if shows := _evidence_of(symptom, wrong):
                found[label] = shows
        elif not found and wrong and all(_ask(symptom, trial) for trial in wrong):
            return {label: partial(_ask, symptom)}
    return found


def _without_strays(symptoms: Mapping[str, Symptom], wrong: Sequence[CaseResult]) -> dict[str, Shows]:
    """Violations that are too few to be named should not hide a symptom of all the other wrong results."""
    tests = [symptom.test for symptom in symptoms.values() if isinstance(symptom, Violation)]
    rest = [trial for trial in wrong if not any(_ask(test, trial) for test in tests)]
    return _by_symptoms(symptoms, rest) if FEWEST_PARTIAL_MATCHES <= len(rest) < len(wrong) else {}


def _edge_by_edge(symptoms: Mapping[str, Symptom], wrong: Sequence[CaseResult]) -> dict[str, Shows]:
    """An answer that is wrong only on edge cases may have a fault of its own for each kind of them."""
    edges = dict.fromkeys(criterion for trial in wrong for criterion in trial.claims)
    if len(edges) < 2 or not all(trial.claims for trial in wrong):
        return {}
    found: dict[str, Shows] = {}
    for edge in edges:
        found |= _by_symptoms(symptoms, [trial for trial in wrong if trial.claims == [edge]])
    return found


def _on_ordinary_cases(search: _Search, trials: Sequence[CaseResult]) -> dict[str, Shows]:
    """A slip in the formula is the same slip, however the answer treats the edge cases."""
    ordinary = search.ordinary_cases()
    labels, _ = search.labels(ordinary, FEWEST_PARTIAL_MATCHES) if len(ordinary) < len(trials) else ([], False)

    def is_ordinary(trial: CaseResult) -> bool:
        return trial.values is not None and not any(criterion.when for criterion in trial.case.criteria)

    explained = [trials[index] for index in ordinary]
    return dict.fromkeys(labels, lambda trial: is_ordinary(trial) or any(trial is other for other in explained))


@np.errstate(all="ignore")
def name_mistakes(key: AnswerKey, trials: Sequence[CaseResult]) -> Named:
    """`trials` are in the order of the key's cases."""
    trials = [trial for trial in trials if trial.case.reference]
    explanations = key.wrong_answers.explanations
    if not explanations or not any(trial.failures for trial in trials):
        return Named()
    # A symptom describes wrong results, and may well be true of a right one.
    wrong = [trial for trial in trials if any(criterion.holds is not nothing_changed for criterion in trial.failures)]
    symptoms = {label: symptom for label, symptom in key.exercise.symptoms.items() if label in explanations}
    independent = {label: s for label, s in symptoms.items() if isinstance(s, Violation) and s.independent}
    others = {label: symptom for label, symptom in symptoms.items() if label not in independent}

    search = _Search(key, trials)
    labels, certain = search.labels(np.arange(len(trials)))
    found = dict.fromkeys(labels, _any_trial) or _by_symptoms(others, wrong) or _on_ordinary_cases(search, trials)
    found = found or _edge_by_edge(others, wrong) or _without_strays(others, wrong)
    found |= _by_symptoms(independent, wrong)
    findings = [Finding(label, None, authored(explanations[label])) for label in found if label in explanations]
    return Named(findings, certain, next(iter(found.values()), _any_trial))
