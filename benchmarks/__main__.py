"""python -m benchmarks [PART...]: prints Markdown tables."""

import json
import os
import shutil
import sqlite3
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

import click

from autograder.authoring.new_course import write_course
from autograder.course.folder import Course
from autograder.course.outline import TEST_PREFIX
from autograder.engine.run.launch import SINGLE_THREADED
from benchmarks.classroom import write_class
from benchmarks.timing import Time, timed, timed_with_memory

CLASS, LARGE_CLASS, NBGRADER_SAMPLE, OWN_CODE_SAMPLE, REPEATS = 300, 3000, 10, 90, 3
GRADE = "svmlab grade submitted --out graded"

Rows = Iterator[tuple[str, ...]]


class Bench:
    def __init__(self, folder: Path, lessons: tuple[str, ...]) -> None:
        self.folder = folder
        self.lessons = lessons or tuple(Course.shipped().masters)

    def course(self, lesson: str, students: int = 0) -> Path:
        """A new course: no seed, no cases and no results yet."""
        root = Path(tempfile.mkdtemp(dir=self.folder))
        write_course(root)
        write_class(Course(root).masters[lesson], students, root / "submitted")
        return root

    def nbgrader(self, lesson: str, students: int, processes: int = 1) -> tuple[Time, Path]:
        """For each submission. Two processes get a course each, so that they share no database."""
        roots = [self.course(lesson, students) for _ in range(processes)]
        for index, root in enumerate(roots):
            for number, student in enumerate(sorted((root / "submitted").iterdir())):
                if number % processes != index:
                    shutil.rmtree(student)
            timed((f"nbgrader generate_assignment {lesson} --force", root))
            # Its cases are drawn beforehand, which svmlab's are not.
            for seed in ("public", Course(root).secret_seed()):
                Course(root).masters[lesson].drawn_cases(seed)
        command = f"nbgrader autograde {lesson} && nbgrader generate_feedback {lesson}"
        return timed(*((command, root) for root in roots)) / students, roots[0]


def _confirm_same_verdicts(nbgrader_root: Path, results: Path, lesson: str) -> None:
    with closing(sqlite3.connect(nbgrader_root / "gradebook.db")) as database:
        rows = database.execute(
            "SELECT student_id, name, auto_score > 0 FROM grade JOIN base_cell ON cell_id = base_cell.id"
            " JOIN submitted_notebook n ON grade.notebook_id = n.id"
            " JOIN submitted_assignment a ON n.assignment_id = a.id"
        )
        theirs = {(student, name.removeprefix(TEST_PREFIX)): bool(ok) for student, name, ok in rows}
    for student in {student for student, _ in theirs}:
        for result in json.loads((results / student / f"{lesson}.json").read_bytes())["exercises"]:
            if theirs[student, result["name"]] != (result["status"] == "passed"):
                raise RuntimeError(f"nbgrader and svmlab disagree on {student} {lesson} {result['name']}")


def versus(bench: Bench) -> Rows:
    from benchmarks.own_code import cpu_seconds_each

    yield (
        "Lesson",
        "svmlab wall",
        "CPU",
        "of it not the student's",
        "nbgrader wall",
        "CPU",
        "two processes",
        "Times as fast",
        "against two",
    )
    ratios = []
    for lesson in bench.lessons:
        root = bench.course(lesson, CLASS)
        ours = timed((GRADE, root)) / CLASS
        course, notebooks = Course(root), sorted(root.glob("submitted/*/*/*.ipynb"))
        own = cpu_seconds_each(course.masters[lesson], notebooks[:OWN_CODE_SAMPLE], course.secret_seed())
        (one, graded_by_nbgrader), (two, _) = (bench.nbgrader(lesson, NBGRADER_SAMPLE, n) for n in (1, 2))
        _confirm_same_verdicts(graded_by_nbgrader, root / "graded" / "results", lesson)
        ratios.append((one.wall / ours.wall, two.wall / ours.wall))
        seconds = (f"{value:.1f} s" for value in (one.wall, one.cpu, two.wall))
        milliseconds = (f"{value * 1000:.0f} ms" for value in (ours.wall, ours.cpu, ours.cpu - own))
        yield (lesson, *milliseconds, *seconds, *(f"{ratio:.0f}" for ratio in ratios[-1]))
    yield (
        "Geometric mean",
        *[""] * 6,
        *(f"{statistics.geometric_mean(column):.0f}" for column in zip(*ratios, strict=True)),
    )


def scaling(bench: Bench) -> Rows:
    lesson = "02_margin"
    yield (f"On {lesson}", f"{CLASS} students", f"{LARGE_CLASS:,} students")
    columns = []
    for students in (CLASS, LARGE_CLASS):
        root = bench.course(lesson, students)
        ids = [f"s{number:04}" for number in range(students)]
        (root / "canvas.csv").write_text("Student,ID,HW (1)\nPoints Possible,,10\n" + "".join(f"X,{i},\n" for i in ids))
        (root / "moodle.csv").write_text(
            "Identifier,Username,Grade,Maximum Grade\n"
            + "".join(f"Participant {n},{i},,10.00\n" for n, i in enumerate(ids))
        )
        wall, memory = timed_with_memory(GRADE, root)
        column = {"`grade`, cold": f"{wall:.1f} s", "Its peak memory (PSS)": f"{memory:.0f} MiB"}
        sheet = "svmlab export {0} --results graded --sheet {0}.csv --out filled.csv --unmarked-as-zero"
        for label, command in {
            "`grade` again, unchanged": GRADE,
            "The report, by `override`": f"svmlab override s0001 {lesson} distance 1 --reason x --results graded",
            "`export canvas`": sheet.format("canvas"),
            "`export moodle`": sheet.format("moodle"),
            "`export nbgrader`": "svmlab export nbgrader --results graded",
        }.items():
            column[label] = f"{timed((command, root)).wall:.1f} s"
        columns.append(column)
        shutil.rmtree(root)
    yield from ((label, *(column[label] for column in columns)) for label in columns[0])


def jobs(bench: Bench) -> Rows:
    def wall(lesson: str, jobs: int, classes: int) -> float:
        return timed(*((f"{GRADE} --jobs {jobs}", bench.course(lesson, CLASS)) for _ in range(classes))).wall / classes

    yield (f"{CLASS} students, cold", "One job", "Two jobs", "Times as fast", "Two separate runs at once")
    for lesson in ("02_margin", "03_hard_margin"):
        # Two runs that share nothing show how much this machine's second core can give.
        rounds = [(wall(lesson, 1, 1), wall(lesson, 2, 1), wall(lesson, 1, 2)) for _ in range(REPEATS)]
        one, two, separate = map(statistics.median, zip(*rounds, strict=True))
        yield (lesson, f"{one:.1f} s", f"{two:.1f} s", f"{one / two:.2f}", f"{one / separate:.2f}")


def single(bench: Bench) -> Rows:
    yield ("One submission, cold", "`grade`", "`check`", "Gradescope", "nbgrader")
    for lesson in ("02_margin", "03_hard_margin", "08_imbalance"):
        root = bench.course(lesson, 1)
        times = [timed((GRADE, root)), timed(("svmlab check submitted", bench.course(lesson, 1)), codes=(0, 1))]
        timed((f"svmlab export gradescope --lesson {lesson} --out a.zip && cp -r submitted submission", root))
        shutil.unpack_archive(root / "a.zip", root / "source")
        # setup.sh does this.
        timed((f"{sys.executable} -m compileall -q source/autograder", root))
        times += [timed(("bash source/run_autograder", root)), bench.nbgrader(lesson, 1)[0]]
        if "tests" not in json.loads((root / "results" / "results.json").read_bytes()):
            raise RuntimeError("the Gradescope entry did not grade")
        yield (lesson, *(f"{time.wall:.1f} s" for time in times))


def commands(bench: Bench) -> Rows:
    from benchmarks.in_kernel import check_seconds, describe

    yield ("What", "Time")
    root = bench.course(bench.lessons[0])
    yield ("`svmlab --help`", f"{statistics.median(timed(('svmlab --help', root)).wall for _ in range(REPEATS)):.2f} s")
    for command in (
        "release",
        "release --handout handout",
        "export gradescope --lesson 03_hard_margin --out a.zip",
        "audit",
    ):
        yield (f"`svmlab {command}`", f"{timed((f'svmlab {command}', root)).wall:.1f} s")
    by_lesson = [check_seconds(Course(root).masters[lesson], root / "handout") for lesson in bench.lessons]
    for kind in ("formula", "solver"):
        if seconds := [value for lesson in by_lesson for value in lesson[kind]]:
            yield (f"`lesson.check` of a {kind}", describe(seconds))


PARTS: dict[str, Callable[[Bench], Rows]] = {part.__name__: part for part in (versus, jobs, scaling, single, commands)}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--lesson", "lessons", multiple=True, help="For `versus` and `commands`.  [default: all]")
def main(parts: tuple[str, ...], lessons: tuple[str, ...]) -> None:
    os.environ.update(SINGLE_THREADED)
    for part in parts or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            for index, row in enumerate(PARTS[part](Bench(Path(folder), lessons))):
                click.echo(f"| {' | '.join(row)} |" + ("" if index else "\n" + "| --- " * len(row) + "|"))
        click.echo()


main()
