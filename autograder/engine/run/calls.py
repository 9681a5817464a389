"""Calls one answer on every case. The same code runs in a confined process and in a student's kernel."""

import ast
import difflib
import warnings
from typing import Any

import numpy as np

from autograder.engine.extract.answers import NotebookCode
from autograder.engine.extract.programs import last_program, readings
from autograder.engine.rules import Libraries
from autograder.engine.run.deadline import TimeUp, deadline
from autograder.engine.run.libraries import ForbiddenLibrary
from autograder.engine.run.namespace import Namespace
from autograder.engine.run.one_case import call_case, short_detail
from autograder.engine.run.protocol import MAX_OUTCOME_BYTES, Outcome, Reply, Task
from autograder.engine.run.wire_values import decode, encode

# Given back when an answer has filled the memory, so that there is room to say so.
MEMORY_RESERVE_BYTES = 2**25


def _without_answer(notebook: NotebookCode, name: str) -> Reply:
    answer = notebook.answers.get(name)
    if answer is None and (cell := notebook.broken_cell(name)):
        return Reply("broken", detail=f"Its cell has a syntax error. {cell.syntax_error}", cell=cell.index)
    if answer and answer.is_stub and len(answer.work) > 1:
        detail = "Your code comes after `raise NotImplementedError()`, so it never runs. Delete that line."
        return Reply("blank", detail=detail, cell=answer.cell)
    others = {s.node.name for s in notebook.statements if s.is_definition} - set(notebook.exercises)  # type: ignore[attr-defined]
    similar = difflib.get_close_matches(name, others, 1, cutoff=0.8)
    advice = f" There is a `{similar[0]}`, but the name must be exact." if similar else ""
    return Reply("blank", detail=("Not written yet." if answer else f"No function `{name}` was found.") + advice)


def _about_other_definitions(notebook: NotebookCode, name: str, *, is_history: bool) -> str:
    """Shown only if the answer fails."""
    if any(isinstance(node, ast.FunctionDef) and node.name == name for node in notebook.answers[name].work):
        return f" It has a second `def {name}` inside it. Keep one `def` line."
    versions = {ast.dump(s.node) for s in notebook.binders[name] if s.is_definition and not s.is_stub}
    if len(versions) > 1 and not is_history:
        return f" The notebook has {len(versions)} versions of `{name}`, and the last one counts."
    return ""


def run_task(notebook: NotebookCode, task: Task, libraries: Libraries, *, is_history: bool = False) -> Reply:
    """With `is_history` the cells are what a kernel ran, in order, so only their last state counts."""
    answer = notebook.answers.get(task.name)
    if answer is None or answer.is_stub:
        reply = _without_answer(notebook, task.name)
    else:
        programs = [last_program(notebook, task.name)] if is_history else readings(notebook, task.name)
        program = programs[min(task.reading, len(programs) - 1)]
        with warnings.catch_warnings(action="ignore"), np.errstate(all="warn", under="ignore"):
            reply = _run(Namespace(notebook, program, libraries), task)
        reply.uses = [name for name in notebook.exercises if name in program.owners and name != task.name]
        reply.has_next_reading = task.reading + 1 < len(programs)
        reply.detail += _about_other_definitions(notebook, task.name, is_history=is_history)
        if draft := notebook.broken_draft(task.name):
            reply.detail += f" A later version has a syntax error, so an earlier one was checked. {draft.syntax_error}"
    reply.detail = short_detail(reply.detail.strip())
    return reply


def _run(namespace: Namespace, task: Task) -> Reply:
    definition = namespace.program.definition
    function = namespace.load()
    if not callable(function):
        if definition.is_definition and (failure := namespace.failures.get(definition)):
            return Reply("broken", detail=namespace.explain(failure), cell=definition.cell)
        return _without_answer(namespace.notebook, task.name)

    outcomes: list[Outcome] = []
    unfinished = []

    def explain(error: BaseException) -> str:
        if isinstance(error, NotImplementedError) and namespace.where(error)[0] == task.name:
            unfinished.append(error)
        return namespace.explain(error)

    cases = decode(task.calls, list[list[dict[str, Any]]])
    reserve = [bytes(MEMORY_RESERVE_BYTES)]
    try:
        with deadline(task.cpu_seconds):
            for calls in cases:
                outcomes.append(call_case(function, calls, explain))
    except ForbiddenLibrary:
        pass
    except (TimeUp, MemoryError, RecursionError) as error:
        reserve.clear()
        detail = _past_limit(error, namespace.where(error)[1], task)
        return Reply("limit", detail=detail, cell=definition.cell, case=len(outcomes))
    if namespace.guard.used:
        return Reply("library", detail=namespace.guard.reason(namespace.guard.used), cell=definition.cell)
    if len(unfinished) == len(cases):
        detail = "It still ends at `raise NotImplementedError()`. Replace that line with `return` and your result."
        return Reply("blank", detail=detail, cell=definition.cell)
    if len(encoded := encode(outcomes)) > MAX_OUTCOME_BYTES:
        return Reply("limit", detail="Its results are far larger than they should be.", cell=definition.cell)
    return Reply("ran", encoded, cell=definition.cell)


def out_of_time(task: Task, where: str = "") -> str:
    return (
        f"It used up its {task.cpu_seconds:g} seconds of CPU time and was stopped{where}. "
        "Look for a loop that never ends."
    )


def _past_limit(error: BaseException, where: str, task: Task) -> str:
    if isinstance(error, MemoryError):
        return f"It ran out of memory{where}. Look for an array or list that grows without end."
    if isinstance(error, RecursionError):
        return f"It went past Python's recursion limit{where}. Look for a function that keeps calling itself."
    return out_of_time(task, where)
