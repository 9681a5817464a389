"""The lessons in a real kernel."""

import json
import re

import nbclient
import nbformat
import numpy as np
import pandas as pd
import pytest
from helpers import (
    REPOSITORY,
    blank,
    cell_id,
    run,
    solved,
)

LESSONS = sorted(path.name for path in (REPOSITORY / "solutions").glob("[!.]*/"))


def execute(made, folder):
    """The outputs of each cell, as text."""
    loaded = nbformat.reads(
        json.dumps(
            made | {"nbformat_minor": 4, "cells": [{k: v for k, v in c.items() if k != "id"} for c in made["cells"]]}
        ),
        4,
    )
    nbclient.NotebookClient(loaded, resources={"metadata": {"path": str(folder)}}).execute()
    outputs = [cell.get("outputs", []) for cell in loaded.cells]
    assert [o.text for cell in outputs for o in cell if o.get("name") == "stderr" and "font cache" not in o.text] == []
    return ["".join(o.get("text") or o.data["text/plain"] for o in cell) for cell in outputs]


@pytest.mark.parametrize("lesson", LESSONS)
def test_master_runs_to_its_end(course, lesson):
    folder = course / "solutions" / lesson
    text = "".join(execute(json.loads((folder / f"{lesson}.ipynb").read_bytes()), folder))
    assert "<Figure" in text
    assert "Still to do" not in text and "Using your own" not in text


@pytest.mark.parametrize("lesson", LESSONS)
def test_blank_notebook_runs_to_its_end_and_says_what_is_left(course, lesson):
    text = "".join(execute(blank(lesson), course / "assignments" / lesson))
    assert "not attempted" in text and "Still to do" in text


def test_the_reference_gives_the_tokyo_figures():
    answers = {}
    for cell in solved("03_hard_margin")["cells"]:
        if cell["cell_type"] == "code" and cell["metadata"].get("nbgrader", {}).get("solution"):
            exec(cell["source"], answers)
        elif cell_id(cell) == "setup":
            exec("\n".join(re.findall(r"^(?:import numpy|from scipy).*", cell["source"], re.MULTILINE)), answers)
    days = pd.read_csv(REPOSITORY / "data" / "tokyo_2025.csv")
    X, y = days[["日", "平均気温"]].to_numpy(float), np.where(days["季節"] == "S", 1, -1)
    w, b = answers["fit_hard_margin"](X, y)
    assert [*w, b, 1 / np.linalg.norm(w)] == pytest.approx([-0.0115025, 0.1365924, -2.0424155, 7.29523], rel=1e-5)
    lam = answers["solve_dual"](X, y)
    support = answers["support_vectors"](lam)
    assert days.loc[support, ["月", "日"]].to_numpy().tolist() == [[1, 2], [1, 21], [7, 11]]
    assert lam[support] == pytest.approx([0.0043393, 0.0050556, 0.0093949], rel=1e-4)
    assert np.sign(np.array([[1, 7.5], [16, 11.3], [10, 26.3], [6, 32.3]]) @ w + b).tolist() == [-1, -1, 1, 1]


def test_assignments_are_not_stale():
    assert "up to date" in run("svmlab", "release", "--check", cwd=REPOSITORY)
