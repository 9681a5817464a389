"""`svmlab export`"""

from pathlib import Path

import click

from autograder.authoring.options import EXISTING_FILE, echo_lines, results_option, seed_option


@click.group()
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
    from autograder.classroom.lms.canvas import fill_canvas
    from autograder.classroom.lms.sheet import export_sheet

    echo_lines(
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
    from autograder.classroom.lms.moodle import fill_moodle
    from autograder.classroom.lms.sheet import export_sheet

    echo_lines(export_sheet(results, lesson, out, unmarked_as_zero, lambda records, _: fill_moodle(sheet, records)))


@export.command()
@results_option
def nbgrader(results: Path) -> None:
    """Write gradebook.db and autograded/ in the course folder, for formgrader and `nbgrader export`."""
    from autograder.classroom.lms.gradebook import export_gradebook
    from autograder.classroom.publish import open_existing
    from autograder.common.text import count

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
    from autograder.classroom.lms.gradescope import build_zip
    from autograder.common.files import write_atomically
    from autograder.course.folder import Course

    course = Course.here()
    write_atomically(out, build_zip(course.select([lesson])[0], course.secret_seed() if seed is None else str(seed)))
    master, void = course.masters[lesson], course.settings.lesson(lesson).void
    master.note_graded()
    points = sum(master.points(name) for name in master.outline.exercises if name not in void)
    click.echo(f"Wrote {out}, worth {points:g} points. It holds the solutions, so give it to Gradescope alone.")
