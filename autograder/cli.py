"""The `svmlab` command. Each command imports what it needs, so that `--help` answers at once."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from autograder import __version__
from autograder.errors import UserError
from autograder.selfcheck.command import Commands, check

if TYPE_CHECKING:
    from autograder.course.folder import Course
    from autograder.grade import Options

FOLDER = click.Path(file_okay=False, path_type=Path)
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

jobs_option = click.option("--jobs", type=click.IntRange(1, 256), help="How many cores to use.  [default: all]")
seed_option = click.option(
    "--seed",
    type=int,
    envvar="SVMLAB_SEED",
    show_envvar=True,
    help="The hidden cases' seed.  [default: the course's secret one]",
)
results_option = click.option("--results", required=True, type=FOLDER, help="The folder that `grade --out` wrote.")
lessons_option = click.option("--lesson", "lessons", multiple=True, help="Only this lesson. Can be repeated.")


@click.group(cls=Commands, commands=[check], context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="svmlab")
def main() -> None:
    """A notebook course on support vector machines, with its grader.

    Start with `svmlab demo`. Commands use the course in the current folder; `svmlab init DIR` makes one.
    """


def _echo(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(line)


def _grade_and_report(course: "Course", submissions: Path, out: Path, options: "Options") -> None:
    from autograder.grade import grade
    from autograder.render.summary import class_summary
    from autograder.text import count

    run = grade(course, submissions, out, options)
    click.echo(f"Graded {count(run.graded, 'submission')}; {run.unchanged} unchanged.")
    _echo(class_summary(run.publication))
    if not run.graded + run.unchanged:
        raise UserError(
            "Nothing could be matched to a student and a lesson. If it is all for one lesson, give --lesson."
        )
    sys.exit(any(record.ungraded for record in run.publication.records.values()))


@main.command()
@click.option("--out", type=FOLDER, default="demo", show_default=True, help="Where to put the class and its results.")
def demo(out: Path) -> None:
    """Make up a class, grade it, and point to the report."""
    from autograder.course.folder import Course
    from autograder.demo import make_up_class
    from autograder.grade import Options

    nearest = Course.nearest(Path.cwd())
    course = Course((nearest if nearest and nearest.masters else Course.shipped()).root, private=out / ".svmlab")
    submissions = make_up_class(course, out)
    click.echo(f"Made up a class in {submissions}.")
    # The code is the course's own, so it may run where there is no confinement.
    _grade_and_report(course, submissions, out, Options(seed=course.secret_seed(), unconfined=True))


@main.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
def init(folder: Path) -> None:
    """Write an editable copy of the course into DIR."""
    from autograder.release.new_course import write_course

    write_course(folder)
    click.echo(f"Wrote the course to {folder}. It holds the solutions, so keep it private.")
    click.echo("In that folder, `svmlab release --handout DIR` writes what students get.")


@main.command()
@click.option("--handout", type=FOLDER, help="Also write the students' self-contained folder here.")
@lessons_option
@click.option("--check", "only_check", is_flag=True, help="Write nothing, and exit with 1 if assignments/ is stale.")
def release(handout: Path | None, lessons: tuple[str, ...], only_check: bool) -> None:
    """Build assignments/ from solutions/.

    To hand out lessons one by one, give --lesson. Those that are already in the handout stay in it.
    """
    from autograder.course.folder import Course
    from autograder.release.handout import already_released, write_handout
    from autograder.release.notebooks import is_stale, path_in, replace_notebook, student_version
    from autograder.text import count

    course = Course.here()
    earlier = already_released(handout) if handout else []
    notebooks = {lesson: student_version(lesson) for lesson in course.select([*lessons, *earlier] if lessons else [])}
    if only_check:
        stale = [lesson.name for lesson, text in notebooks.items() if is_stale(lesson, text)]
        click.echo(f"Stale: {', '.join(stale)}. Run `svmlab release`." if stale else "assignments/ is up to date.")
        sys.exit(bool(stale))
    backups = [replace_notebook(path_in(course.root, lesson), text, lesson) for lesson, text in notebooks.items()]
    click.echo(f"Built {count(len(notebooks), 'notebook')} in assignments/.")
    if handout:
        backups += write_handout(course, notebooks, handout)
        click.echo(f"Wrote the handout to {handout}. It was searched for solutions, mistakes' code and the seed.")
    _echo(f"A replaced notebook had work in it. It is kept as {backup}." for backup in backups if backup)


@main.command()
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
    from autograder.course.folder import Course
    from autograder.grade import Options

    course = Course.here()
    options = Options(
        seed=course.secret_seed() if seed is None else str(seed),
        jobs=jobs,
        lessons=lessons,
        roster=roster,
        unconfined=unconfined,
    )
    _grade_and_report(course, submissions, out, options)


@main.command()
@results_option
@click.option("--port", type=click.IntRange(1, 65535), default=8899, show_default=True, help="On 127.0.0.1.")
@click.option("--browser/--no-browser", default=True, help="Whether to open a browser.")
def mark(results: Path, port: int, browser: bool) -> None:
    """Open formgrader on the written answers."""
    from autograder.export.formgrader import serve_formgrader
    from autograder.export.gradebook import export_gradebook
    from autograder.publish import open_existing
    from autograder.render.summary import class_summary

    with open_existing(results) as publication:
        export_gradebook(publication)
    waiting = [lesson.name for lesson in publication.report.lessons if lesson.waiting]
    serve_formgrader(publication.course, waiting[0] if len(waiting) == 1 else None, port, open_browser=browser)
    with open_existing(results) as publication:
        publication.publish()
    _echo(class_summary(publication))


@main.command()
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
    from autograder.publish import open_existing
    from autograder.render.summary import moved_scores

    if clear == (score is not None) or not (clear or reason.strip()):
        raise click.UsageError("Give either a SCORE with --reason, or --clear.")
    with open_existing(results) as publication:
        publication.override(student, lesson, item, score, reason)
        publication.publish()
    _echo(list(moved_scores(publication)) or ["Saved. The score is the same as before."])


@main.group()
def export() -> None:
    """Hand grades on to Canvas, Moodle or nbgrader, or build a Gradescope autograder."""


sheet_option = click.option("--sheet", required=True, type=EXISTING_FILE, help="The sheet that you downloaded.")
out_option = click.option(
    "--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The file to upload."
)
lesson_option = click.option("--lesson", help="Which lesson, if the results have several.")
unmarked_option = click.option(
    "--unmarked-as-zero", is_flag=True, help="Give 0 for written answers that are not marked yet."
)


@export.command()
@results_option
@sheet_option
@out_option
@lesson_option
@click.option("--column", help="Part of the heading to fill in, if it is not named after the lesson.")
@unmarked_option
def canvas(
    results: Path, sheet: Path, out: Path, lesson: str | None, column: str | None, unmarked_as_zero: bool
) -> None:
    """Fill in Canvas's gradebook export."""
    from autograder.export.canvas import fill_canvas
    from autograder.export.sheet import export_sheet

    _echo(
        export_sheet(
            results,
            lesson,
            out,
            unmarked_as_zero,
            lambda records, course: fill_canvas(sheet, records, course, column),
        )
    )


@export.command()
@results_option
@sheet_option
@out_option
@lesson_option
@unmarked_option
def moodle(results: Path, sheet: Path, out: Path, lesson: str | None, unmarked_as_zero: bool) -> None:
    """Fill in Moodle's grading worksheet."""
    from autograder.export.moodle import fill_moodle
    from autograder.export.sheet import export_sheet

    _echo(export_sheet(results, lesson, out, unmarked_as_zero, lambda records, _: fill_moodle(sheet, records)))


@export.command()
@results_option
def nbgrader(results: Path) -> None:
    """Write gradebook.db and autograded/ in the course folder, for formgrader and `nbgrader export`."""
    from autograder.export.gradebook import export_gradebook
    from autograder.publish import open_existing
    from autograder.text import count

    with open_existing(results) as publication:
        export_gradebook(publication)
    click.echo(f"Wrote {count(len(publication.records), 'submission')} to gradebook.db and autograded/.")
    if waiting := sum(lesson.waiting for lesson in publication.report.lessons):
        click.echo(f"Waiting for `svmlab mark`, and 0 in `nbgrader export` until then: {count(waiting, 'answer')}.")


@export.command()
@click.option("--lesson", required=True, help="The lesson to grade.")
@out_option
@seed_option
def gradescope(lesson: str, out: Path, seed: int | None) -> None:
    """Build a Gradescope autograder zip. It holds the solutions."""
    from autograder.course.folder import Course
    from autograder.export.gradescope import build_zip
    from autograder.files import write_atomically

    course = Course.here()
    write_atomically(out, build_zip(course.select([lesson])[0], course.secret_seed() if seed is None else str(seed)))
    master, void = course.masters[lesson], course.settings.lesson(lesson).void
    points = sum(master.points(name) for name in master.outline.exercises if name not in void)
    click.echo(f"Wrote {out}, worth {points:g} points. It holds the solutions, so give it to Gradescope alone.")


@main.command()
@lessons_option
@click.option("--seeds", type=click.IntRange(0), default=1, show_default=True, help="How many secret seeds to try.")
@click.option("--seed", type=int, help="The first of them.  [default: random]")
@jobs_option
def audit(lessons: tuple[str, ...], seeds: int, seed: int | None, jobs: int | None) -> None:
    """Prove the checks: right answers pass; blanks and known mistakes fail."""
    from autograder.audit import audit
    from autograder.course.folder import Course
    from autograder.text import count

    course = Course.here()
    chosen = course.select(lessons)
    outcome = audit(course, chosen, seed, seeds, jobs)
    for fault in outcome.faults:
        click.echo(fault)
    click.echo(
        f"Graded {count(outcome.answers_graded, 'answer')} to {count(len(chosen), 'lesson')}, on the public cases "
        f"and under {count(seeds, 'seed')}: {count(len(outcome.faults), 'fault')}."
    )
    sys.exit(bool(outcome.faults))
