"""The commands for a course's author."""

import sys
from pathlib import Path

import click

from autograder.authoring.options import (
    FOLDER,
    echo_lines,
    jobs_option,
    lessons_option,
)


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
def init(folder: Path) -> None:
    """Write an editable copy of the course into DIR."""
    from autograder.authoring.new_course import write_course

    write_course(folder)
    click.echo(f"Wrote the course to {folder}. It holds the solutions, so keep it private.")
    click.echo("In that folder, `svmlab release --handout DIR` writes what students get.")


@click.command()
@click.option("--handout", type=FOLDER, help="Also write the students' self-contained folder here.")
@lessons_option
@click.option("--check", "only_check", is_flag=True, help="Write nothing, and exit with 1 if assignments/ is stale.")
def release(handout: Path | None, lessons: tuple[str, ...], only_check: bool) -> None:
    """Build assignments/ from solutions/.

    To hand out lessons one by one, give --lesson. Those that are already in the handout stay in it.
    """
    from autograder.authoring.handout import already_released, write_handout
    from autograder.authoring.notebooks import is_stale, path_in, replace_notebook, student_version
    from autograder.common.text import count
    from autograder.course.folder import Course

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
    echo_lines(f"A replaced notebook had work in it. It is kept as {backup}." for backup in backups if backup)


@click.command()
@lessons_option
@click.option("--seeds", type=click.IntRange(0), default=1, show_default=True, help="How many secret seeds to try.")
@click.option("--seed", type=int, help="The first of them.  [default: random]")
@jobs_option
def audit(lessons: tuple[str, ...], seeds: int, seed: int | None, jobs: int | None) -> None:
    """Prove the checks: right answers pass; blanks and known mistakes fail."""
    from autograder.authoring.audit import audit
    from autograder.common.text import count
    from autograder.course.folder import Course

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


COMMANDS = [audit, init, release]
