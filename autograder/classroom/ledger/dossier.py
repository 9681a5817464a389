"""All that the ledger holds about one person in one lesson."""

from collections.abc import Mapping
from dataclasses import dataclass

from autograder.classroom.ledger.attempts import Attempt, Verdict
from autograder.classroom.ledger.entries import Decision, Mark, MarkKind
from autograder.classroom.ledger.policy import Policy
from autograder.classroom.ledger.views import Person
from autograder.common.messages import Text, msg
from autograder.course.passed_checks import doubt_results
from autograder.engine.results import ExerciseResult, Status

_NOT_GRADED = msg("Grading was interrupted before it reached this answer.")


@dataclass
class Dossier:
    policy: Policy
    person: Person
    # In the order in which they were first seen.
    attempts: list[Attempt]
    # By the digest of the code.
    verdicts: Mapping[str, Verdict]
    marks: list[Mark]
    # By the question's id.
    decisions: Mapping[str, Decision]

    def marks_on(self, item: str, kind: MarkKind, answer: str | None = None) -> list[Mark]:
        marks = [mark for mark in self.marks if mark.item == item and mark.kind == kind]
        return marks if answer is None else [mark for mark in marks if mark.answer == answer]

    def choice(self, question_id: str) -> str:
        decision = self.decisions.get(question_id)
        return decision.choice if decision else ""

    def best_file(self, attempt: Attempt) -> str:
        """Of several notebooks that were handed in together, the best counts."""

        def points(file: str) -> float:
            results = self.verdicts[attempt.files[file]].results
            return sum(result.credit * self.policy.worth(result.name) for result in results)

        return max(attempt.files, key=points, default="")

    def verdict(self, attempt: Attempt | None) -> Verdict | None:
        return self.verdicts[attempt.files[self.best_file(attempt)]] if attempt and attempt.files else None

    def results(self, attempt: Attempt | None) -> list[ExerciseResult]:
        if attempt is None:
            return self._all_alike("not_attempted", msg("No notebook was handed in."))
        verdict = self.verdict(attempt)
        if verdict is None:
            return self._all_alike("error", attempt.notes[0])
        if not all(self.verdicts[code].checks for code in attempt.files.values()):
            return self._all_alike("grader_error", _NOT_GRADED)
        doubt_results(verdict.results, attempt.passed_checks)
        return verdict.results

    def _all_alike(self, status: Status, problem: Text) -> list[ExerciseResult]:
        return [ExerciseResult(name=name, status=status, problem=problem) for name in self.policy.exercises]
