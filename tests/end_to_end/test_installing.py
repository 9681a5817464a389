"""Installs into empty environments. It downloads every dependency, so only `make test-install` runs it."""

import json
import os
import shutil
import sys

import pytest
from helpers import LESSON, REPOSITORY, SQUARED_NORM, notebook, records, run, write, write_class

pytestmark = pytest.mark.installs


def environment_with(requirement, folder):
    run(sys.executable, "-m", "venv", folder, cwd=folder.parent)
    run(folder / "bin" / "pip", "install", requirement, cwd=folder.parent)
    return {"PATH": f"{folder / 'bin'}{os.pathsep}{os.defpath}"}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_instructor_then_student(tmp_path, source):
    requirement = f"git+{REPOSITORY.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", REPOSITORY, cwd=tmp_path)
        [requirement] = tmp_path.glob("*.whl")
    instructor = environment_with(requirement, tmp_path / "instructor")
    course, handout = tmp_path / "course", tmp_path / "handout"
    assert "Graded 120 submissions" in run("svmlab", "demo", cwd=tmp_path, env=instructor)
    run("svmlab", "init", course, cwd=tmp_path, env=instructor)
    run("svmlab", "release", "--handout", handout, cwd=course, env=instructor)
    [shipped] = (tmp_path / "instructor").rglob(f"shipped_course/solutions/{LESSON}/{LESSON}.ipynb")
    write_class(course / "in", {"s": notebook(distance=f"def distance(X, w, b):\n    open('{shipped}')")})
    run("svmlab", "grade", "in", "--out", "out", cwd=course, env=instructor)
    messages = [
        result["message"] for result in records(course / "out")["s"]["exercises"] if result["status"] != "passed"
    ]
    assert len(messages) == 1 and "PermissionError" in messages[0]

    student = environment_with(handout, tmp_path / "student")
    assert not list((tmp_path / "student").rglob("mistakes.py"))
    path = handout / "assignments" / LESSON / f"{LESSON}.ipynb"
    for code, content in ((1, path.read_bytes()), (0, notebook())):
        write(path, content)
        run("svmlab", "check", path, cwd=handout, env=student, code=code)
        run("pytest", "-k", LESSON, cwd=handout, env=student, code=code)
    # As in Colab: the notebook alone, far from the handout's folder.
    alone = write(tmp_path / "colab" / "mine.ipynb", notebook(distance=SQUARED_NORM))
    shutil.rmtree(handout)
    run("jupyter", "execute", "--inplace", alone, cwd=alone.parent, env=student)
    assert "squared-norm" in alone.read_text()


def test_gradescope_setup(course, tmp_path):
    run("svmlab", "export", "gradescope", "--lesson", LESSON, "--out", "a.zip", cwd=course)
    shutil.unpack_archive(course / "a.zip", tmp_path / "source")
    run("bash", "source/setup.sh", cwd=tmp_path)
    write(tmp_path / "submission" / "x.ipynb", notebook())
    run("bash", "source/run_autograder", cwd=tmp_path)
    tests = json.loads((tmp_path / "results" / "results.json").read_bytes())["tests"]
    assert {test["status"] for test in tests} == {"passed"}
