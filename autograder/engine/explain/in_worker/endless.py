"""Watches an answer that does not end, and says what its values show of why."""

import ast
import pickle
from collections.abc import Iterable
from dataclasses import dataclass, field
from traceback import walk_tb
from types import FrameType
from typing import Any

import numpy as np

from autograder.common.messages import all_of, msg
from autograder.engine.explain.in_worker.own_code import Calls, OwnCode
from autograder.engine.explain.probe_messages import Inspection
from autograder.engine.extract.statements import Statement
from autograder.engine.results import Finding
from autograder.engine.run.deadline import TimeUp
from autograder.engine.run.protocol import Outcome
from autograder.engine.run.wire_values import encode

# Fewer passes than this may be a loop that is merely slow.
FEWEST_PASSES = 50
MOST_HELD_ARRAYS = 20
MOST_HELD_NUMBERS = 1000


def _fingerprint(values: Iterable[Any]) -> object:
    """Values that cannot be compared never count as the same."""
    try:
        return hash(pickle.dumps([value for value in values if not callable(value)]))
    except Exception:
        return object()


@dataclass
class _Loop:
    """A `while` loop, since it was last entered."""

    statement: Statement
    node: ast.While
    # Fingerprints at the start of each pass: of all variables, and of those in the condition.
    states: list[object] = field(default_factory=list)
    conditions: list[object] = field(default_factory=list)
    names: list[str] = field(default_factory=list)

    def covers(self, line: int) -> bool:
        return self.node.lineno <= line <= (self.node.end_lineno or 0)

    def note_pass(self, variables: dict[str, Any]) -> None:
        read = dict.fromkeys(node.id for node in ast.walk(self.node.test) if isinstance(node, ast.Name))
        self.names = [name for name in read if name in variables]
        self.states.append(_fingerprint(variables.values()))
        self.conditions.append(_fingerprint(variables[name] for name in self.names))


class _Watcher:
    def __init__(self, own: OwnCode) -> None:
        self.whiles = {
            (statement.code.co_filename, node.body[0].lineno): (statement, node)
            for statement, tree in own.trees.items()
            for node in ast.walk(tree)
            if isinstance(node, ast.While)
        }
        self.running: dict[FrameType, list[_Loop]] = {}
        # The unfinished calls, each as its code and the fingerprint of its arguments.
        self.calls: dict[FrameType, tuple[Any, object]] = {}
        self.repeated_call: FrameType | None = None

    def __call__(self, frame: FrameType, event: str) -> None:
        if event == "call":
            call = frame.f_code, _fingerprint(frame.f_locals.values())
            if call in self.calls.values() and not self.repeated_call:
                self.repeated_call = frame
            self.calls[frame] = call
        elif event == "return":
            self.calls.pop(frame, None)
        elif event == "line":
            self._on_line(frame)

    def _on_line(self, frame: FrameType) -> None:
        loops = self.running[frame] = [loop for loop in self.running.get(frame, []) if loop.covers(frame.f_lineno)]
        if found := self.whiles.get((frame.f_code.co_filename, frame.f_lineno)):
            if not any(loop.node is found[1] for loop in loops):
                loops.append(_Loop(*found))
            next(loop for loop in loops if loop.node is found[1]).note_pass(frame.f_locals)


def _loop_finding(own: OwnCode, loop: _Loop) -> Finding | None:
    place = own.place(loop.statement, loop.node)
    later = len(loop.states) // 2
    if loop.names and len(set(loop.conditions[later:])) == 1:
        names = all_of(f"`{name}`" for name in loop.names)
        text = msg("Its condition depends on {names}, and finds the same there pass after pass.", names=names)
        return place.finding("endless-loop", text)
    if loop.states[-1] in loop.states[:-1] and len(set(loop.states[later:])) < later // 2:
        text = msg("All of the function's variables keep coming back to the same values, so this loop never ends.")
        return place.finding("endless-loop", text)
    return None


def _held_arrays(frame: FrameType) -> list[bytes]:
    arrays = [value for value in frame.f_locals.values() if type(value) is np.ndarray and value.dtype == float]
    return [encode([Outcome([array])]) for array in arrays if array.size <= MOST_HELD_NUMBERS][:MOST_HELD_ARRAYS]


def _repeated_call(own: OwnCode, frame: FrameType) -> list[Finding]:
    text = msg("It calls itself with the very arguments that it was given, so it never gets nearer to its end.")
    return [
        own.place(statement, tree).finding("endless-recursion", text)
        for statement, tree in own.trees.items()
        if isinstance(tree, ast.FunctionDef) and tree.name == frame.f_code.co_name
    ][:1]


def watch_loop(own: OwnCode, calls: Calls, step_limit: int) -> Inspection:
    watcher = _Watcher(own)
    run = own.run([calls], [], step_limit, watcher)
    if not isinstance(run.error, TimeUp | RecursionError | MemoryError):
        return Inspection(has_ended=True)
    if watcher.repeated_call:
        return Inspection(_repeated_call(own, watcher.repeated_call))
    running = [
        (loop, frame) for frame, _ in walk_tb(run.error.__traceback__) for loop in watcher.running.get(frame, [])
    ]
    loop, frame = max(running, key=lambda found: len(found[0].states), default=(None, None))
    if loop is None or frame is None or len(loop.states) < FEWEST_PASSES:
        return Inspection()
    finding = _loop_finding(own, loop)
    return Inspection([finding] if finding else [], loop=own.place(loop.statement, loop.node), held=_held_arrays(frame))
