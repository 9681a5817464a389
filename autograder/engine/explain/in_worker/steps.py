"""Counts the work that code does, and stops it at a limit. Unlike a clock, the count is the same on a busy machine."""

import sys
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from autograder.engine.run.deadline import TimeUp

# Hears of each event, as `sys.settrace` names them, in the student's code.
Listener = Callable[[FrameType, str], None]


class StepCounter:
    """A step is a line of the student's code, or a call that it makes to a library's Python function."""

    def __init__(self, filenames: Container[str], limit: int, listener: Listener | None, *, has_driver: bool) -> None:
        self.filenames = filenames
        self.limit = limit
        self.listener = listener
        self.steps = 0
        # Calls of the student's code, or of a driver, that have not ended. With none, only the worker's plumbing runs.
        self._depth = 1 if has_driver else 0

    @contextmanager
    def counting(self) -> Iterator[None]:
        previous = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            yield
        finally:
            sys.settrace(previous)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if frame.f_code.co_filename in self.filenames:
            self._depth += 1
            return self._on_event(frame, event, argument)
        if self._depth:
            self.steps += 1
        return None

    def _on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        self.steps += 1
        if event == "return":
            self._depth -= 1
        if self.listener:
            self.listener(frame, event)
        if self.steps > self.limit and event == "line":
            raise TimeUp
        return self._on_event
