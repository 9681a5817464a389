"""The notebook that formgrader shows.

formgrader would run any HTML in a submitted notebook, with the instructor's access. This one is built from the
record instead: written answers first, the student's words as plain text, and none of their outputs.
"""

import html
from collections.abc import Mapping
from typing import Any

import msgspec

from autograder.classroom.ledger.marks import Shown
from autograder.classroom.ledger.model import Record
from autograder.common.text import printable
from autograder.course.outline import TEST_PREFIX
from autograder.engine.results import Item

Cell = dict[str, Any]


def _verbatim(text: str) -> str:
    # On one line and without $ or backslashes, so that neither Markdown nor MathJax finds anything to act on.
    escaped = html.escape(printable(text)).translate({ord(c): f"&#{ord(c)};" for c in "\n$\\`*_[]"})
    return f'<pre style="white-space:pre-wrap;font:inherit;word-break:normal">{escaped}</pre>'


def marking_notebook(
    record: Record, nbgrader_metadata: Mapping[str, Mapping[str, Any]], results: str
) -> dict[str, Any]:
    """`nbgrader_metadata` is that of the released cells, by id."""

    def cell(kind: str, source: str, name: str = "", item: Item | None = None, output: str = "") -> Cell:
        nbgrader = dict(nbgrader_metadata.get(name, {}))
        if item and "points" in nbgrader:
            nbgrader["points"] = item.max_score
        made: Cell = {
            "cell_type": kind,
            "source": printable(source),
            "metadata": {"nbgrader": nbgrader} if nbgrader else {},
        }
        outputs = [{"output_type": "stream", "name": "stdout", "text": output}] if output else []
        return made | {"execution_count": None, "outputs": outputs} if kind == "code" else made

    cells = []
    for answer in record.written:
        cells.append(cell("markdown", answer.prompt))
        if answer.changed_since_marked:
            cells.append(cell("markdown", "**This answer has changed since it was marked.**"))
        absent = "*Left blank.*" if answer.answer == "" else "*No answer could be found in the notebook.*"
        cells.append(cell("markdown", _verbatim(answer.answer) if answer.answer else absent, answer.name, answer))
    cells.append(
        cell(
            "markdown",
            "## Exercises\n\nA score entered here overrides the checks. Give the reason as the answer's comment.",
        )
    )
    for result in record.exercises:
        cells.append(cell("code", result.answer or "", result.name))
        cells.append(cell("code", f'lesson.check("{result.name}")', TEST_PREFIX + result.name, result, result.message))
    answers = {result.answer for result in record.exercises}
    cells += [cell("code", source) for source in record.code if source not in answers]
    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "svmlab": msgspec.to_builtins(Shown(results, {item.name: item.answer_digest for item in record.items})),
    }
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
