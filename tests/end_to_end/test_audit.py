"""The audit passes on the course, fails on bad checks, and the author's guide can be followed."""

import ast
import re

import pytest
from helpers import LESSON, REPOSITORY, exercise, grade, run, svmlab, write
from masters import answered, append, editing, keep_only, master_cell, small_course

LESSONS = sorted(path.name for path in (REPOSITORY / "solutions").glob("[!.]*/"))
# Its cases include a multiplier that one solver leaves just below its cost and another just above.
SEED = 592480657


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


def test_the_audit_finds_bad_checks(tmp_path):
    folder = small_course(tmp_path) / "solutions" / "small"
    append(
        folder / "mistakes.py",
        '@mistake("running_totals", "harmless")\ndef harmless(numbers):\n    "No."\n'
        "    return [sum(numbers[: at + 1]) for at in range(len(numbers))]",
    )
    append(folder / "right_answers.py", '@right_answer("running_totals")\ndef not_right(numbers):\n    return 0')
    append(folder / "checks.py", 'EXERCISES[0].criteria[:] = [Criterion("Any list.", 9, lambda got: True)]')
    with editing(tmp_path, "small") as cells:
        cells.append(master_cell("score = 1", "careless"))
    output = svmlab("audit", "--jobs", 1, cwd=tmp_path, code=1)
    for fault in (
        "harmless is wrong but passed",
        "not_right is right but lost points",
        "memorised must score 0",
        "9 points in checks.py",
        "could overwrite a student's `score`",
    ):
        assert fault in output


def test_the_authors_guide(course):
    guide = (REPOSITORY / "docs" / "authors.md").read_text(encoding="utf-8")
    blocks = dict(re.findall(r"<!-- (.+?) -->\n```\w+\n(.*?)```", guide, re.DOTALL))
    folder = keep_only(course, LESSON) / "solutions" / LESSON
    # The lesson's own exercises are audited above.
    with editing(course, LESSON) as cells:
        cells[:] = [cell for cell in cells if cell["id"] == "setup"]
        cells.append(master_cell(blocks["answer cell"], "norm", "answer"))
        cells.append(master_cell(blocks["test cell"], "check_norm", "test", points=2))
    for file in ("checks.py", "mistakes.py", "right_answers.py"):
        imports = [
            line
            for line in ast.parse((folder / file).read_bytes()).body
            if isinstance(line, ast.Import | ast.ImportFrom)
        ]
        write(folder / file, "\n".join([*map(ast.unparse, imports), "EXERCISES = []", blocks[file]]))
    run("bash", "-ec", blocks["commands"], cwd=course)
    graded, _ = grade(course, {"s": answered(course, LESSON, norm="def norm(w):\n    return sum(w * w)")})
    assert exercise(graded["s"], "norm")["mistake"] == "no-root"
