"""Calls a function on one case, with arguments of its own, and notes what came of it."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from autograder.checks.plain_values import short_text, to_plain
from autograder.engine.run.deadline import TimeUp
from autograder.engine.run.libraries import ForbiddenLibrary
from autograder.engine.run.protocol import MAX_DETAIL, Outcome, Raised

_ENDS_THE_EXERCISE = (TimeUp, ForbiddenLibrary, MemoryError, RecursionError, KeyboardInterrupt)


def short_detail(text: str) -> str:
    return text[:MAX_DETAIL].encode(errors="replace").decode()


def call_case(
    function: Callable[..., Any],
    calls: Sequence[dict[str, Any]],
    explain: Callable[[BaseException], str] = repr,
) -> Outcome:
    outcome = Outcome([], [])
    for arguments in calls:
        copies = [value.copy() if type(value) is np.ndarray else value for value in arguments.values()]
        try:
            outcome.values.append(to_plain(function(*copies)))
        except _ENDS_THE_EXERCISE:
            raise
        except BaseException as error:
            return Outcome([], [], Raised(short_text(type(error).__name__), short_detail(explain(error))))
        for (name, value), copy in zip(arguments.items(), copies, strict=True):
            same = copy is value or (copy.shape == value.shape and copy.tobytes() == value.tobytes())
            if not same and name not in outcome.changed:
                outcome.changed.append(name)
    return outcome
