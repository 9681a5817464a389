"""The judge's end of a probe."""

import logging
from collections.abc import Sequence
from typing import Any

from autograder.engine.answer_key import Case
from autograder.engine.explain.probe_messages import ANSWERS, Probe
from autograder.engine.judge.answer import Answer
from autograder.engine.run.wire_values import decode, encode


class NoAnswer(Exception):
    """The worker crashed, ran past a limit or sent nonsense. The student then gets no finding of that kind."""


def ask(answer: Answer, probe: Probe, cases: Sequence[Case]) -> Any:
    reply = answer.ask(cases, probe=encode(probe))
    try:
        return decode(reply.outcomes, ANSWERS[type(probe)])
    except ValueError:
        logging.getLogger(__name__).debug("No answer to %r: %r", probe, reply)
        raise NoAnswer from None
