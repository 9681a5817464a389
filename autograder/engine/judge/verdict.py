"""From the results on all cases, which criteria hold and what they earn."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from autograder.checks.exercise import Criterion, Exercise, nothing_changed
from autograder.checks.plain_values import to_plain
from autograder.common.messages import authored
from autograder.engine.answer_key import Case
from autograder.engine.judge.case_result import CaseResult, judge_case
from autograder.engine.results import CriterionResult
from autograder.engine.run.protocol import Outcome
from autograder.engine.run.wire_values import decode


class UnreadableOutcomes(Exception):
    pass


def judge_outcomes(exercise: Exercise, cases: Sequence[Case], data: bytes) -> list[CaseResult]:
    """The worker applies the same limits, but nothing that it sends is trusted."""
    try:
        outcomes = decode(data, list[Outcome])
        for case, outcome in zip(cases, outcomes, strict=True):
            if len(outcome.values) != (0 if outcome.raised else len(case.calls)):
                raise ValueError("not one value for each call")
            outcome.values = [to_plain(value) for value in outcome.values]
    except ValueError as error:
        raise UnreadableOutcomes from error
    with np.errstate(all="ignore"):
        return [judge_case(exercise, case, outcome) for case, outcome in zip(cases, outcomes, strict=True)]


def _charged_fairly(trials: Sequence[CaseResult]) -> list[CaseResult]:
    """A case may be two edge cases at once, such as a tie between negative scores, and fail for either reason.

    It counts against those of the two that also fail on a case of their own. If neither does, it counts against the
    one that has fewer such cases to clear it.
    """
    own_cases = [trial for trial in trials if len(trial.claims) == 1]
    guilty = {trial.claims[0] for trial in own_cases if trial.claims[0] in trial.failures}

    def cases_passed(criterion: Criterion) -> int:
        return sum(trial.claims == [criterion] for trial in own_cases)

    def charged(trial: CaseResult) -> CaseResult:
        suspects = [criterion for criterion in trial.failures if criterion.when]
        if len(suspects) < 2:
            return trial
        excused = set(suspects) - (guilty.intersection(suspects) or {min(suspects, key=cases_passed)})
        return replace(trial, failures={c: why for c, why in trial.failures.items() if c not in excused})

    return [charged(trial) for trial in trials]


@dataclass(frozen=True, eq=False)
class Verdict:
    exercise: Exercise
    # One for each of the key's cases, in their order.
    trials: list[CaseResult]

    @classmethod
    def of(cls, exercise: Exercise, trials: list[CaseResult]) -> "Verdict":
        return cls(exercise, _charged_fairly(trials) if any(trial.failures for trial in trials) else trials)

    @cached_property
    def failed(self) -> list[CaseResult]:
        return [trial for trial in self.trials if trial.failures]

    @cached_property
    def wrong(self) -> list[CaseResult]:
        return [trial for trial in self.failed if trial.is_wrong]

    @cached_property
    def broken(self) -> list[Criterion]:
        """In the exercise's order."""
        broken = {criterion for trial in self.failed for criterion in trial.failures}
        return [criterion for criterion in self.exercise.criteria if criterion in broken]

    @cached_property
    def criteria(self) -> list[CriterionResult]:
        gates_hold = not any(gate in self.broken for gate in self.exercise.gates)
        return [
            CriterionResult(
                authored(criterion.sentence),
                share=criterion.points / self.exercise.points,
                holds=criterion not in self.broken if gates_hold else self._holds_past_a_broken_gate(criterion),
                earned=gates_hold and criterion not in self.broken,
            )
            for criterion in self.exercise.criteria
        ]

    def _holds_past_a_broken_gate(self, criterion: Criterion) -> bool | None:
        """An edge case then says nothing about the edge, nor a result that cannot be read about its properties."""
        if criterion.when:
            return None
        if criterion not in self.broken:
            return True
        is_judged_anyway = criterion.holds is nothing_changed
        was_judged = is_judged_anyway or any(trial.values and criterion in trial.failures for trial in self.failed)
        return False if was_judged else None

    @property
    def credit(self) -> float:
        return math.fsum(criterion.share for criterion in self.criteria if criterion.earned) if self.failed else 1.0
