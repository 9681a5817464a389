"""Installs into empty environments. It downloads every dependency, so only `make test-install` runs it."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from colab import colab_environment, zipped
from helpers import LESSON, REPOSITORY, RIGHT, SQUARED_NORM, cell_id, notebook, records, run, svmlab, write, write_class

pytestmark = pytest.mark.installs


COLABS_LIBRARIES = ["numpy==2.1.3", "pandas==2.2.3", "ipykernel", "matplotlib", "nbclient", "scikit-learn", "scipy"]


def environment_with(folder, *requirements, python=sys.executable):
    run(python, "-m", "venv", folder, cwd=folder.parent)
    run(folder / "bin" / "pip", "install", *requirements, cwd=folder.parent)
    return {"PATH": f"{folder / 'bin'}{os.pathsep}{os.defpath}"}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_instructor_then_student(tmp_path, source):
    requirement = f"git+{REPOSITORY.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", REPOSITORY, cwd=tmp_path)
        [requirement] = tmp_path.glob("*.whl")
    instructor = environment_with(tmp_path / "instructor", requirement)
    course, handout = tmp_path / "course", tmp_path / "handout"
    assert "Report:" in run("svmlab", "demo", cwd=tmp_path, env=instructor)
    run("svmlab", "init", course, cwd=tmp_path, env=instructor)
    run("svmlab", "release", "--handout", handout, cwd=course, env=instructor)
    [shipped] = (tmp_path / "instructor").rglob(f"shipped_course/solutions/{LESSON}/{LESSON}.ipynb")
    write_class(course / "in", {"s": notebook(distance=f"def distance(X, w, b):\n    open('{shipped}')")})
    run("svmlab", "grade", "in", "--out", "out", cwd=course, env=instructor)
    messages = [
        result["message"] for result in records(course / "out")["s"]["exercises"] if result["status"] != "passed"
    ]
    assert len(messages) == 1 and "PermissionError" in messages[0]

    student = environment_with(tmp_path / "student", handout)
    assert not list((tmp_path / "student").rglob("mistakes.py"))
    path = handout / "assignments" / LESSON / f"{LESSON}.ipynb"
    for code, content in ((1, path.read_bytes()), (0, notebook())):
        write(path, content)
        run("svmlab", "check", path, cwd=handout, env=student, code=code)
        run("pytest", "-k", LESSON, cwd=handout, env=student, code=code)


def test_one_cell_sets_up_a_lesson_on_colabs_versions(course, tmp_path):
    python = os.environ.get("COLAB_PYTHON") or shutil.which("python3.13")
    if not python or subprocess.run([python, "-V"], capture_output=True).returncode:
        pytest.skip("needs python3.13 on PATH, or its path in COLAB_PYTHON")
    colab = environment_with(tmp_path / "colab", *COLABS_LIBRARIES, python=python)
    svmlab("release", "--handout", tmp_path / "handout", "--lesson", LESSON, cwd=course)
    released = json.loads((tmp_path / "handout" / "assignments" / LESSON / f"{LESSON}.ipynb").read_bytes())
    for cell in released["cells"]:
        cell["source"] = (RIGHT | {"distance": SQUARED_NORM}).get(cell_id(cell), cell["source"])
    alone = write(tmp_path / "content" / "mine.ipynb", released)
    colab |= colab_environment(tmp_path, zipped(tmp_path / "handout", tmp_path / "handout.zip", in_a_folder=True))
    run("jupyter", "execute", "--inplace", alone, cwd=alone.parent, env=colab)
    assert "squared-norm" in alone.read_text("utf-8") and "canonical_form: passed" in alone.read_text("utf-8")
    assert set(COLABS_LIBRARIES[:2]) <= set(run("pip", "freeze", cwd=tmp_path, env=colab).split())


def test_gradescope_setup(course, tmp_path):
    run("svmlab", "export", "gradescope", "--lesson", LESSON, "--out", "a.zip", cwd=course)
    shutil.unpack_archive(course / "a.zip", tmp_path / "source")
    run("bash", "source/setup.sh", cwd=tmp_path)
    write(tmp_path / "submission" / "x.ipynb", notebook())
    run("bash", "source/run_autograder", cwd=tmp_path)
    tests = json.loads((tmp_path / "results" / "results.json").read_bytes())["tests"]
    assert {test["status"] for test in tests} == {"passed"}
