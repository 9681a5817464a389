"""The audit passes on the course, fails on bad checks, and the author's guide can be followed."""

import json
import re

import pytest
from helpers import LESSON, REPOSITORY, code_cell, exercise, grade, notebook, run, svmlab

LESSONS = sorted(path.name for path in (REPOSITORY / "solutions").glob("[!.]*/"))
# Its cases include a multiplier that one solver leaves just below its cost and another just above.
SEED = 592480657


def append(course, file, text):
    with (course / "solutions" / LESSON / file).open("a", encoding="utf-8") as source:
        source.write(f"\n\n{text}")


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_course_passes_its_audit(course, lesson):
    assert ": 0 faults" in svmlab("audit", "--lesson", lesson, "--seed", SEED, cwd=course)


def test_a_new_lesson_passes_as_it_stands_and_what_is_unsupported_stops_audit_and_release(course):
    svmlab("new-lesson", "13_new", cwd=course)
    assert ": 0 faults" in svmlab("audit", "--lesson", "13_new", cwd=course)
    checks = course / "solutions" / "13_new" / "checks.py"
    checks.write_text(checks.read_text().replace("[3, 1, 2]", "object()"))
    for command, code in (("audit", 1), ("release", 2)):
        assert "type object cannot be given" in svmlab(command, "--lesson", "13_new", cwd=course, code=code)


def test_the_audit_finds_bad_checks(course):
    append(
        course,
        "mistakes.py",
        '@mistake("distance", "harmless")\ndef harmless(X, w, b):\n    "No."\n'
        "    return abs(X @ w + b) / (w @ w) ** 0.5",
    )
    append(
        course, "right_answers.py", '@right_answer("predict")\ndef not_right(X, w, b):\n    return np.sign(X @ w + b)'
    )
    append(course, "checks.py", 'EXERCISES[0].criteria[:] = [Criterion("Anything.", 9, lambda got: True)]')
    output = svmlab("audit", "--lesson", LESSON, "--seeds", 0, cwd=course, code=1)
    for fault in (
        "harmless is wrong but passed",
        "not_right is right but lost points",
        "zeros must score 0",
        "9 points in checks.py",
    ):
        assert fault in output


def test_the_authors_guide(course):
    guide = (REPOSITORY / "docs" / "authors.md").read_text(encoding="utf-8")
    blocks = dict(re.findall(r"<!-- (.+?) -->\n```\w+\n(.*?)```", guide, re.DOTALL))
    path = course / "solutions" / LESSON / f"{LESSON}.ipynb"
    master = json.loads(path.read_bytes())
    kinds = {
        "answer cell": {"grade_id": "norm", "solution": True},
        "test cell": {"grade_id": "check_norm", "grade": True, "locked": True, "points": 2},
    }
    for block, fields in kinds.items():
        nbgrader = {"grade": False, "solution": False, "locked": False, "schema_version": 3} | fields
        master["cells"].append(
            code_cell(blocks[block]) | {"id": fields["grade_id"], "metadata": {"nbgrader": nbgrader}}
        )
    path.write_text(json.dumps(master))
    for file in ("checks.py", "mistakes.py", "right_answers.py"):
        append(course, file, blocks[file])
    run("bash", "-ec", blocks["commands"], cwd=course)
    graded, _ = grade(course, {"s": notebook(after=["def norm(w):\n    return sum(w * w)"])})
    assert exercise(graded["s"], "norm")["mistake"] == "no-root"
