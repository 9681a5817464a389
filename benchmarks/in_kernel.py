"""The time of `lesson.check` in a running kernel."""

import json
import statistics
from datetime import datetime
from pathlib import Path

import nbclient
import nbformat

from autograder.course.master import MasterLesson
from autograder.course.samples import sample_code
from benchmarks.classroom import SOLVER_STYLES


def check_seconds(lesson: MasterLesson, handout: Path) -> dict[str, list[float]]:
    """For formulas and for solvers: a first right answer and three wrong ones of each exercise, or each style."""
    folder = handout / "assignments" / lesson.name
    right, wrong = sample_code(lesson, "right_answers"), sample_code(lesson, "mistakes")
    sources = [
        "".join(c["source"])
        for c in json.loads((folder / lesson.notebook.name).read_bytes())["cells"]
        if c["id"] == "setup"
    ]
    kinds = {}
    for name, exercise in lesson.exercises.items():
        own = [sample for sample in right if sample.exercise == name]
        styles = [sample for sample in own if sample.name.endswith(SOLVER_STYLES)] if exercise.solver else []
        for sample in [*[sample for sample in wrong if sample.exercise == name][:3], *(styles or own[:1])]:
            sources += [sample.code, f"lesson.check({name!r})"]
            kinds[len(sources) - 1] = "solver" if exercise.solver else "formula"
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": str(folder)}}).execute()
    seconds: dict[str, list[float]] = {"formula": [], "solver": []}
    for index, kind in kinds.items():
        stamps = notebook.cells[index].metadata.execution
        start, end = (datetime.fromisoformat(stamps[f"iopub.status.{state}"]) for state in ("busy", "idle"))
        seconds[kind].append((end - start).total_seconds())
    return seconds


def describe(seconds: list[float]) -> str:
    return f"median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s of {len(seconds)}"
