"""One answer in its worker, which the judge can run again on other cases or with other random numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from autograder.engine.answer_key import AnswerKey, Case
from autograder.engine.judge.case_result import CaseResult
from autograder.engine.judge.verdict import UnreadableOutcomes, judge_outcomes
from autograder.engine.run.protocol import Reply, Task
from autograder.engine.run.session import Session
from autograder.engine.run.wire_values import encode


@dataclass(frozen=True)
class Answer:
    key: AnswerKey
    session: Session
    # The task that ran it on all of the key's cases, and what came back.
    task: Task
    reply: Reply

    def ask(self, cases: Sequence[Case], **changes: Any) -> Reply:
        """`changes` are fields of the task."""
        calls = self.key.calls if cases is self.key.cases else encode([case.calls for case in cases])
        return self.session.ask(replace(self.task, calls=calls, **changes))

    def judged(self, cases: Sequence[Case], outcomes: bytes) -> list[CaseResult] | None:
        try:
            return judge_outcomes(self.key.exercise, cases, outcomes)
        except UnreadableOutcomes:
            return None

    def run(self, cases: Sequence[Case], **changes: Any) -> list[CaseResult] | None:
        """None if it did not get through them."""
        reply = self.ask(cases, **changes)
        return self.judged(cases, reply.outcomes) if reply.state == "ran" else None
