"""The commands that keep a term's results."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from autograder.authoring.options import (
    EXISTING_FILE,
    FOLDER,
    echo_lines,
    jobs_option,
    lessons_option,
    results_option,
    seed_option,
)
from autograder.common.errors import UserError

if TYPE_CHECKING:
    from autograder.classroom.grade import Options
    from autograder.course.folder import Course


def _grade_and_report(course: "Course", submissions: Path, out: Path, options: "Options") -> None:
    from autograder.classroom.grade import grade
    from autograder.classroom.reports.summary import class_summary
    from autograder.common.text import count

    run = grade(course, submissions, out, options)
    click.echo(f"Graded {count(run.graded, 'submission')}; {run.unchanged} unchanged.")
    echo_lines(class_summary(run.publication))
    if not run.graded + run.unchanged:
        raise UserError(
            "Nothing could be matched to a student and a lesson. If it is all for one lesson, give --lesson."
        )
    sys.exit(any(record.ungraded for record in run.publication.records.values()))


@click.command()
@click.option("--out", type=FOLDER, default="demo", show_default=True, help="Where to put the class and its results.")
def demo(out: Path) -> None:
    """Make up a class, grade it, and point to the report."""
    from autograder.classroom.demo import make_up_class
    from autograder.classroom.grade import Options
    from autograder.course.folder import Course

    nearest = Course.nearest(Path.cwd())
    course = Course((nearest if nearest and nearest.masters else Course.shipped()).root, private=out / ".svmlab")
    submissions = make_up_class(course, out)
    click.echo(f"Made up a class in {submissions}.")
    # The code is the course's own, so it may run where there is no confinement.
    _grade_and_report(course, submissions, out, Options(seed=course.secret_seed(), unconfined=True))


@click.command()
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@click.option("--out", required=True, type=FOLDER, help="Where to write the report, grades.csv and the feedback.")
@jobs_option
@seed_option
@lessons_option
@click.option("--roster", type=EXISTING_FILE, help="A class list (CSV or xlsx), to add names and show who is missing.")
@click.option(
    "--unconfined", is_flag=True, help="Grade even if this system cannot confine code. For trusted work only."
)
def grade(
    submissions: Path,
    out: Path,
    jobs: int | None,
    seed: int | None,
    lessons: tuple[str, ...],
    roster: Path | None,
    unconfined: bool,
) -> None:
    """Grade a folder, a zip or one notebook.

    SUBMISSIONS is a Canvas or Moodle download, or has a folder for each student. Running again grades only what
    has changed, and keeps your marks. Exit code 0: every submission has a result; 1: the grader failed on some.
    """
    from autograder.classroom.grade import Options
    from autograder.course.folder import Course

    course = Course.here()
    options = Options(
        seed=course.secret_seed() if seed is None else str(seed),
        jobs=jobs,
        lessons=lessons,
        roster=roster,
        unconfined=unconfined,
    )
    _grade_and_report(course, submissions, out, options)


@click.command()
@click.argument("student")
@click.argument("lesson")
@click.argument("item")
@click.argument("score", type=float, required=False)
@results_option
@click.option("--reason", default="", help="Why. The student reads it.")
@click.option("--clear", is_flag=True, help="Withdraw the override, or else the mark.")
def override(
    student: str, lesson: str, item: str, score: float | None, results: Path, reason: str, clear: bool
) -> None:
    """Set the score of one exercise or written answer. Regrades keep it."""
    from autograder.classroom.publish import open_existing
    from autograder.classroom.reports.summary import moved_scores

    if clear == (score is not None) or not (clear or reason.strip()):
        raise click.UsageError("Give either a SCORE with --reason, or --clear.")
    with open_existing(results) as publication:
        publication.override(student, lesson, item, score, reason)
        publication.publish()
    echo_lines(list(moved_scores(publication)) or ["Saved. The score is the same as before."])


COMMANDS = [demo, grade, override]
