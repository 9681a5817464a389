"""What each released format stored still opens whole. The folders in stored/ are never edited."""

import json
import shutil

import pytest
from helpers import REPOSITORY, records, svmlab

STORED = sorted((REPOSITORY / "tests" / "stored").iterdir())


def holds(new, old):
    """A later format may add fields."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items() if key != "format")
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("stored", STORED, ids=lambda folder: folder.name)
def test_results_marks_settings_and_notebooks_open_whole(course, stored):
    shutil.copytree(stored, course, dirs_exist_ok=True)
    svmlab("export", "nbgrader", "--results", "out", cwd=course)
    for path in (stored / "out").rglob("*.json"):
        old, new = (json.loads((folder / path.relative_to(stored)).read_bytes()) for folder in (stored, course))
        # This mirrors the gradebook, which has just been made anew.
        old.pop("gradebook", None)
        assert holds(new, old), path.name
    assert (course / "out" / "feedback" / "demo-1" / "02_margin.html").exists()

    assert "Graded 1 submission" in svmlab("grade", "in", "--out", "out", cwd=course)
    assert records(course / "out")["demo-1"]["total"] == records(stored / "out")["demo-1"]["total"]
