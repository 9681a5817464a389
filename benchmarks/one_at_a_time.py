"""One submission, and the commands that take no class."""

import json
import shutil
import statistics
import sys

from autograder.classroom.demo.notebooks import fill_in
from autograder.common.files import write_atomically
from autograder.course.folder import Course
from benchmarks.bench import GRADE, Bench, Rows
from benchmarks.in_kernel import check_seconds, describe
from benchmarks.timing import timed

REPEATS = 3


def single(bench: Bench) -> Rows:
    yield ("One submission, cold", "`grade`", "`check`", "Gradescope", "nbgrader")
    for lesson in ("02_margin", "03_hard_margin", "08_imbalance"):
        root = bench.course(lesson, 1)
        times = [timed(GRADE, root), timed("svmlab check submitted", bench.course(lesson, 1), codes=(0, 1))]
        timed(f"svmlab export gradescope --lesson {lesson} --out a.zip && cp -r submitted submission", root)
        shutil.unpack_archive(root / "a.zip", root / "source")
        # setup.sh does this.
        timed(f"{sys.executable} -m compileall -q source/autograder", root)
        times += [timed("bash source/run_autograder", root), bench.nbgrader(lesson, 1)[0]]
        if "tests" not in json.loads((root / "results" / "results.json").read_bytes()):
            raise RuntimeError("the Gradescope entry did not grade")
        yield (lesson, *(f"{time.wall:.1f} s" for time in times))


def endless(bench: Bench) -> Rows:
    """`fit_hard_margin` calls the solver that never ends."""
    root = bench.course("03_hard_margin")
    lesson = Course(root).masters["03_hard_margin"]
    answers = lesson.reference_code | {"solve_dual": "def solve_dual(X, y):\n    while True:\n        pass"}
    write_atomically(root / "submitted" / "s" / lesson.notebook.name, json.dumps(fill_in(lesson, answers)))
    limit = lesson.course.settings.limits.solver_cpu_seconds
    yield ("What", "Time")
    yield (f"`grade` of an endless solver, whose limit is {limit:g} s", f"{timed(GRADE, root).wall:.1f} s")


def commands(bench: Bench) -> Rows:
    yield ("What", "Time")
    root = bench.course(bench.lessons[0])
    yield ("`svmlab --help`", f"{statistics.median(timed('svmlab --help', root).wall for _ in range(REPEATS)):.2f} s")
    for command in (
        "release",
        "release --handout handout",
        "export gradescope --lesson 03_hard_margin --out a.zip",
        "audit",
    ):
        yield (f"`svmlab {command}`", f"{timed(f'svmlab {command}', root).wall:.1f} s")
    by_lesson = [check_seconds(Course(root).masters[lesson], root / "handout") for lesson in bench.lessons]
    for kind in ("formula", "solver"):
        if seconds := [value for lesson in by_lesson for value in lesson[kind]]:
            yield (f"`lesson.check` of a {kind}", describe(seconds))
