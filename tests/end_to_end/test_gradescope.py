"""Gradescope's folders, laid out locally."""

import json
import os
import shutil
import tempfile
from pathlib import Path

import pytest
from helpers import DISTANCE, LESSON, SQUARED_NORM, WITHOUT_LANDLOCK, notebook, python_with_only, run, svmlab, write


@pytest.fixture(scope="module")
def autograder_zip(new_course):
    course = new_course()
    svmlab("export", "gradescope", "--lesson", LESSON, "--out", "autograder.zip", cwd=course)
    return course / "autograder.zip"


@pytest.fixture
def root(autograder_zip):
    # Open to everyone, as /autograder is. pytest's own folders would hide a missing chmod.
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        root.chmod(0o755)
        shutil.unpack_archive(autograder_zip, root / "source")
        shutil.copy(root / "source" / "run_autograder", root)
        (root / "submission").mkdir()
        (root / "results").mkdir(0o777)
        yield root


def result(root, prefix=()):
    run(*prefix, "bash", root / "run_autograder", cwd=root)
    return json.loads((root / "results" / "results.json").read_bytes())


def test_scores_and_feedback(root):
    hog = "def margin(X, y, w, b):\n    return np.ones(10**8).sum()"
    write(root / "submission" / "mine.ipynb", notebook(distance=SQUARED_NORM, margin=hog))
    graded = result(root)
    tests = {test["name"]: test for test in graded["tests"]}
    assert [name for name, test in tests.items() if test["status"] == "failed"] == ["distance", "margin"]
    assert "out of memory" in tests["margin"]["output"]
    assert graded["score"] == sum(test["score"] for test in tests.values()) > 0


def test_the_zip_asks_for_every_library_that_its_judge_imports(root):
    write(root / "submission" / "mine.ipynb", notebook(distance=SQUARED_NORM))
    entry = "import runpy; runpy.run_module('autograder.classroom.lms.gradescope', run_name='__main__')"
    requirements = (root / "source" / "requirements.txt").read_text().splitlines()
    run(*python_with_only(requirements, entry), root, cwd=root / "source")
    tests = json.loads((root / "results" / "results.json").read_bytes())["tests"]
    assert [test["name"] for test in tests if test["status"] == "failed"] == ["distance"]


@pytest.mark.parametrize("prefix", [(), WITHOUT_LANDLOCK], ids=["landlock", "no landlock"])
def test_solutions_and_results_are_out_of_reach(root, prefix):
    if prefix and os.geteuid():
        pytest.skip("Gradescope runs as root")
    reading = DISTANCE.replace("\n", f"\n    open('{root}/source/course/solutions/{LESSON}/{LESSON}.ipynb')\n")
    writing = f"def margin(X, y, w, b):\n    open('{root}/results/results.json', 'w')"
    write(root / "submission" / "mine.ipynb", notebook(distance=reading, margin=writing))
    failed = [test for test in result(root, prefix)["tests"] if test["status"] == "failed"]
    assert [test["name"] for test in failed] == ["distance", "margin"]
    assert all("PermissionError" in test["output"] for test in failed)


def test_there_is_always_a_result(root):
    assert "No notebook" in result(root)["output"]
    write(root / "submission" / "mine.ipynb", "{")
    assert "not a whole notebook" in result(root)["output"]
    shutil.rmtree(root / "source" / "course")
    assert "not your fault" in result(root)["output"]
