"""The figures of the class report, counted from the ledger's summaries."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from autograder.classroom.ledger.views import Summary

HISTOGRAM_BARS = 10
# One student's unexplained answer is an oddity. Two that fail alike may be a mistake worth a name.
MIN_ALIKE = 2


@dataclass
class PassRate:
    statuses: Counter[str] = field(default_factory=Counter)
    is_void: bool = False
    overridden: int = 0

    @property
    def percent(self) -> float:
        return 100 * self.statuses["passed"] / self.statuses.total()


@dataclass(frozen=True)
class Shared:
    """Students whose answers to one exercise have the same finding, or have no named one and fail alike."""

    exercise: str
    # Empty for those that fail alike.
    label: str
    students: list[str]


def percent(summary: Summary) -> float:
    return 100 * summary.score / summary.max_score if summary.max_score else 0


class Scores:
    """Of the exercises, for a lesson or for one section in it."""

    def __init__(self, summaries: Sequence[Summary]) -> None:
        self.percents = [percent(summary) for summary in summaries]
        self.handed_in = len(summaries)
        self.median = statistics.median(self.percents) if summaries else None
        self.full_marks = sum(0 < summary.max_score <= summary.score for summary in summaries)
        self.waiting = sum(len(summary.waiting) for summary in summaries)
        self.late = sum(summary.days_late > 0 for summary in summaries)
        self.without_time = sum(summary.lacks_time for summary in summaries)

    @property
    def histogram(self) -> list[int]:
        bars = Counter(min(int(share * HISTOGRAM_BARS / 100), HISTOGRAM_BARS - 1) for share in self.percents)
        return [bars[bar] for bar in range(HISTOGRAM_BARS)]


class Outcomes:
    """How each exercise of one lesson went."""

    def __init__(self, summaries: Sequence[Summary]) -> None:
        self.rates: dict[str, PassRate] = defaultdict(PassRate)
        # Wrong answers by what is known of them.
        self.named = self.located = self.unexplained = 0
        by_label: dict[tuple[str, str], list[str]] = defaultdict(list)
        by_behaviour: dict[tuple[str, str], list[str]] = defaultdict(list)
        for summary in summaries:
            for exercise in summary.exercises:
                rate = self.rates[exercise.name]
                rate.statuses[exercise.status] += 1
                rate.is_void = exercise.voided
                rate.overridden += exercise.overridden
                if exercise.status not in ("failed", "error", "limit"):
                    continue
                if any(exercise.labels):
                    self.named += 1
                    for label in dict.fromkeys(filter(None, exercise.labels)):
                        by_label[exercise.name, label].append(summary.student)
                    continue
                if exercise.labels:
                    self.located += 1
                else:
                    self.unexplained += 1
                if exercise.behaviour:
                    by_behaviour[exercise.name, exercise.behaviour].append(summary.student)
        self.findings = _commonest([Shared(name, label, students) for (name, label), students in by_label.items()])
        self.alike = _commonest(
            [Shared(name, "", students) for (name, _), students in by_behaviour.items() if len(students) >= MIN_ALIKE]
        )


def _commonest(groups: list[Shared]) -> list[Shared]:
    return sorted(groups, key=lambda group: -len(group.students))
