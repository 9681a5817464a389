"""What students receive, and how they check their work."""

import json
import re
import shutil
import sys
import tomllib
from xml.etree import ElementTree

import pytest
import yaml
from helpers import (
    LESSON,
    REPOSITORY,
    RIGHT,
    SQUARED_NORM,
    blank,
    configure,
    notebook,
    position,
    python_with_only,
    records,
    run,
    snapshot,
    solved,
    svmlab,
    write,
    write_class,
)
from masters import keep_only

NOTEBOOK = f"assignments/{LESSON}/{LESSON}.ipynb"
# The handout's own copy of the engine, as `pip install` would put on PATH.
CHECK = [sys.executable, "-c", "from autograder.selfcheck.command import main; main()", "check"]


@pytest.fixture(scope="module")
def released(new_course):
    course = keep_only(new_course(), "01_scaling", LESSON, "05_kernels")
    configure(course, f"timezone = 'UTC'\n[lessons.{LESSON}]\ndue = 2027-05-01\nextensions = {{ private_student = 2 }}")
    svmlab("grade", write_class(course / "in", {"s": notebook()}), "--out", "out", cwd=course)
    svmlab("release", "--handout", "../handout", "--lesson", "01_scaling", cwd=course)
    write(course.parent / "handout" / "README.md", "Our own words.")
    svmlab("release", "--handout", "../handout", "--lesson", LESSON, cwd=course)
    return course


@pytest.fixture
def handout(released, tmp_path):
    return shutil.copytree(released.parent / "handout", tmp_path / "handout")


def test_lessons_can_be_handed_out_one_by_one_and_nothing_private_goes_along(released, handout):
    assert sorted(path.name for path in (handout / "assignments").iterdir()) == ["01_scaling", LESSON]
    assert (handout / "README.md").read_text() == "Our own words."
    files = snapshot(handout)
    assert not [path for path in files if path.name in ("mistakes.py", "right_answers.py", "seed")]
    for secret in [
        (released / ".svmlab" / "seed").read_bytes().strip(),
        b"private_student",
        b"Model answer",
        b"@mistake(",
    ]:
        assert [path for path, data in files.items() if secret in data] == []


@pytest.mark.parametrize(
    ("file", "text", "complaint"),
    [
        ("data/notes.txt", None, "data/notes.txt holds the solution of"),
        (
            f"solutions/{LESSON}/checks.py",
            "\n" + RIGHT["distance"].replace("distance", "helper"),
            "answers distance as it stands",
        ),
    ],
)
def test_a_leak_stops_the_release(course, file, text, complaint):
    keep_only(course, LESSON, "05_kernels")
    with (course / file).open("a") as leaky:
        leaky.write(text or "\n".join(cell["source"] for cell in solved("05_kernels")["cells"]))
    assert complaint in svmlab("release", "--handout", "handout", "--lesson", LESSON, cwd=course, code=2)
    assert not (course / "handout").exists()


def test_release_changes_no_byte_and_loses_no_work(course):
    before = snapshot(keep_only(course, "01_scaling", LESSON) / "assignments")
    write(course / NOTEBOOK, notebook())
    assert LESSON in svmlab("release", "--check", cwd=course, code=1)
    assert "It is kept as" in svmlab("release", cwd=course)
    assert snapshot(course / "assignments") == before
    assert [json.loads(data) for data in snapshot(course / ".svmlab" / "replaced").values()] == [notebook()]
    assert "holds other files" in svmlab("release", "--handout", ".", cwd=course, code=2)


def test_from_red_to_green_under_check_and_pytest(handout):
    pytest_command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-k", LESSON]
    assert re.findall(r"(\w+): not attempted", run(*CHECK, NOTEBOOK, cwd=handout, code=1)) == list(RIGHT)
    write(handout / NOTEBOOK, notebook(distance=SQUARED_NORM))
    assert "distance: failed (squared-norm)" in run(*CHECK, NOTEBOOK, cwd=handout, code=1)
    assert "1 failed, 4 passed" in run(*pytest_command, cwd=handout, code=1)
    write(handout / NOTEBOOK, notebook())
    assert "5 of 5 exercises passed" in run(*CHECK, NOTEBOOK, cwd=handout)
    assert "5 passed" in run(*pytest_command, cwd=handout)


def test_the_handout_asks_for_every_library_that_its_check_imports(handout):
    write(handout / NOTEBOOK, notebook(distance=SQUARED_NORM))
    requirements = tomllib.loads((handout / "pyproject.toml").read_text())["project"]["dependencies"]
    check = [*python_with_only(requirements, CHECK[2]), "check", NOTEBOOK]
    assert "distance: failed (squared-norm)" in run(*check, cwd=handout, code=1)


def test_a_lesson_with_code_after_the_raise_counts_as_started(handout):
    made = blank()
    made["cells"][position(made, "distance")]["source"] += "\n    return X"
    write(handout / NOTEBOOK, made)
    assert "Delete that line" in run(*CHECK, "--skip-unstarted", NOTEBOOK, cwd=handout, code=1)


def test_what_cannot_be_checked_exits_with_2(handout):
    write(handout / NOTEBOOK, "{")
    output = run(
        *CHECK, NOTEBOOK, "absent.ipynb", write(handout / "later.ipynb", blank("05_kernels")), cwd=handout, code=2
    )
    assert "not a whole notebook" in output and "No such file" in output and "newest handout" in output


def shell_steps(workflow):
    """Without the steps that install, which tests/test_installing.py covers."""
    [job] = yaml.safe_load(workflow)["jobs"].values()
    return "\n".join(step["run"] for step in job["steps"] if "run" in step and step.get("name") != "Install")


def test_the_students_workflow(handout):
    workflow = (handout / ".github" / "workflows" / "check.yml").read_text()
    assert yaml.safe_load(workflow)["permissions"] == {"contents": "read"} and "secrets" not in workflow
    step = ["bash", "-ec", shell_steps(workflow)]
    environment = {"GITHUB_STEP_SUMMARY": str(handout / "summary.md")}
    write(handout / "assignments" / LESSON / "Untitled.ipynb", {"cells": []})
    assert "Not started" in run(*step, cwd=handout, env=environment)

    injection = "def distance(X, w, b):\n    raise ValueError('\\n::add-mask::x\\r::warning::y ##[error] <b>|\\x00')"
    write(handout / NOTEBOOK, notebook(distance=injection))
    output = run(*step, cwd=handout, env=environment, code=1)
    [command] = [line for line in output.splitlines() if line.lstrip().startswith("::")]
    assert (
        command.startswith(f"::error file={NOTEBOOK},title={LESSON} distance raised an error::") and "##[" not in output
    )
    summary = (handout / "summary.md").read_text()
    assert "| `distance` | ❌ raised an error | 0 / 2 |" in summary and "<b>" not in summary
    cases = ElementTree.parse(handout / "junit.xml").findall(".//testcase[failure]")
    assert [case.get("name") for case in cases] == ["distance"]


def instructor_workflow():
    return re.search(r"```yaml\n(.*?)```", (REPOSITORY / "docs" / "ci.md").read_text(), re.DOTALL)[1]


def test_the_instructors_workflow(course):
    write_class(course / "submissions", {"s": notebook()})
    run("bash", "-ec", shell_steps(instructor_workflow()), cwd=course, env={"SVMLAB_SEED": "12345"})
    assert records(course / "graded")["s"]["score"] > 0
    assert not (course / ".svmlab" / "seed").exists()


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint on PATH")
def test_workflows_pass_actionlint(handout):
    workflows = [
        *REPOSITORY.glob(".github/workflows/*.yml"),
        *handout.glob(".github/workflows/*.yml"),
        write(handout / "grade.yml", instructor_workflow()),
    ]
    assert len(workflows) == 3
    assert run("actionlint", *workflows, cwd=handout) == ""
