"""Tries an answer that fails at the other moments at which its notebook could have called it."""

from collections.abc import Callable

from msgspec.structs import replace

from autograder.engine.extract.programs import Reading
from autograder.engine.results import ExerciseResult
from autograder.engine.run.protocol import Reply, Task
from autograder.engine.run.session import Session

_WORTH_ANOTHER_READING = ("failed", "error", "limit")


def best_reading(
    session: Session, task: Task, judge: Callable[[Reply], ExerciseResult]
) -> tuple[Task, Reply, ExerciseResult]:
    """The task that earned most, to be used for any further question about this answer. The first wins a tie."""
    reply = session.ask(task)
    result = judge(reply)
    best = task, reply, result
    doubts_slice = False
    for reading in list(Reading)[1:]:
        if best[2].status not in _WORTH_ANOTHER_READING:
            break
        doubts_slice |= result.status == "error" or not reply.is_self_contained
        if reading == Reading.EVERY_STATEMENT and not doubts_slice:
            break
        other = replace(task, reading=reading)
        other_reply = session.ask(replace(other, only_if_new=True))
        if other_reply.state == "same":
            continue
        reply, result = other_reply, judge(other_reply)
        best[1].doubt = reply.doubt = best[1].doubt or reply.doubt
        if result.credit > best[2].credit or result.status not in (*_WORTH_ANOTHER_READING, "not_attempted"):
            best = other, reply, result
    return best
