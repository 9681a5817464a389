"""Each command on a small term and a large one, and one very large class."""

import json
import shutil
import statistics
from pathlib import Path

from autograder.classroom.demo.notebooks import fill_in
from autograder.common.files import write_atomically
from autograder.course.folder import Course
from benchmarks.bench import GRADE, Bench, Rows
from benchmarks.classroom import write_class
from benchmarks.timing import timed, timed_with_memory

# The quickest to grade. What these commands cost does not depend on the lesson.
TERM = ("01_scaling", "02_margin", "04_metrics", "05_kernels")
SMALL_TERM, LARGE_TERM, LARGEST_CLASS = 30, 2000, 10_000
LESSON = "02_margin"
REPEATS = 3
RESULTS = "--results graded"


def _graded_term(bench: Bench, students: int) -> Path:
    root = bench.course(LESSON)
    for lesson in Course(root).select(TERM):
        write_class(lesson, students, root / "submitted", plots=False)
    timed(GRADE, root)
    ids = [f"s{number:05}" for number in range(students)]
    canvas = ["Student,ID,02_margin (1)", "Points Possible,,10", *(f"X,{student}," for student in ids)]
    moodle = ["Identifier,Username,Grade,Maximum Grade", *(f"Participant {n},{i},,10.00" for n, i in enumerate(ids))]
    write_atomically(root / "canvas.csv", "\n".join(canvas))
    write_atomically(root / "moodle.csv", "\n".join(moodle))
    return root


def _small_changes(root: Path, number: int) -> dict[str, float]:
    """Each round changes other students, so that no command finds its work done."""
    lesson, student = Course(root).masters[LESSON], f"s{3 * number + 1:05}"
    override = f"svmlab override s{3 * number + 2:05} {LESSON} distance 1 --reason x"
    seconds = {"`override`": timed(f"{override} {RESULTS}", root).wall}

    # One that scores less, which raises an open question.
    answers = lesson.reference_code | {"distance": f"def distance(X, w, b):\n    return {number}"}
    write_atomically(root / f"late{number}" / student / lesson.notebook.name, json.dumps(fill_in(lesson, answers)))
    seconds["One resubmission"] = timed(f"svmlab grade late{number} --out graded", root).wall
    seconds["`decide`"] = timed(f"svmlab decide lower-resubmission earlier {RESULTS}", root).wall

    # Marks that were made in a copy of the results.
    (root / "copy").mkdir(exist_ok=True)
    shutil.copy(root / "graded" / "ledger.db", root / "copy")
    timed(f"svmlab override {student} {LESSON} margin 1 --reason x --results copy", root)
    seconds["`import`"] = timed(f"svmlab import copy/marks.json {RESULTS}", root).wall
    seconds["`history`"] = timed(f"svmlab history {student} {RESULTS}", root).wall
    return seconds


def terms(bench: Bench) -> Rows:
    yield ("Command", *(f"{students * len(TERM):,} records" for students in (SMALL_TERM, LARGE_TERM)))
    export = f"svmlab export {{0}} {RESULTS} --lesson {LESSON} --sheet {{0}}.csv --out filled.csv --unmarked-as-zero"
    whole_class = {
        "`grade` again, unchanged": GRADE,
        "`mark --split 3`, one lesson": f"svmlab mark {RESULTS} --lesson {LESSON} --split 3",
        "`export canvas`": export.format("canvas"),
        "`export moodle --feedback`": export.format("moodle") + " --feedback feedback.zip",
        "`export nbgrader`": f"svmlab export nbgrader {RESULTS}",
    }
    columns = []
    for students in (SMALL_TERM, LARGE_TERM):
        root = _graded_term(bench, students)
        rounds = [_small_changes(root, number) for number in range(REPEATS)]
        column = {label: statistics.median(seconds[label] for seconds in rounds) for label in rounds[0]}
        columns.append(column | {label: timed(command, root).wall for label, command in whole_class.items()})
        shutil.rmtree(root)
    yield from ((label, *(f"{column[label]:.2f} s" for column in columns)) for label in columns[0])


def largest(bench: Bench) -> Rows:
    yield ("What", "Time", "Peak memory (PSS)")
    wall, memory = timed_with_memory(GRADE, bench.course(LESSON, LARGEST_CLASS))
    yield (f"`grade` of {LARGEST_CLASS:,} submissions to {LESSON}, cold", f"{wall:.0f} s", f"{memory:.0f} MiB")
