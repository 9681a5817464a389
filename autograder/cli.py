"""The `svmlab` command. Each command imports what it needs, so that `--help` answers at once."""

import sys
from pathlib import Path

import click

from autograder import __version__
from autograder.selfcheck.command import Commands, check

FOLDER = click.Path(file_okay=False, path_type=Path)
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

jobs_option = click.option("--jobs", type=click.IntRange(1, 256), help="How many cores to use.  [default: all]")
lessons_option = click.option("--lesson", "lessons", multiple=True, help="Only this lesson. Can be repeated.")


@click.group(cls=Commands, commands=[check], context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="svmlab")
def main() -> None:
    """A notebook course on support vector machines, with its grader.

    Start with `svmlab demo`. Commands use the course in the current folder; `svmlab init DIR` makes one.
    """


@main.command()
@lessons_option
@click.option("--seeds", type=click.IntRange(0), default=1, show_default=True, help="How many secret seeds to try.")
@click.option("--seed", type=int, help="The first of them.  [default: random]")
@jobs_option
def audit(lessons: tuple[str, ...], seeds: int, seed: int | None, jobs: int | None) -> None:
    """Prove the checks: right answers pass; blanks and known mistakes fail."""
    from autograder.audit import audit
    from autograder.course.folder import Course
    from autograder.lanes import available_cores
    from autograder.text import count

    course = Course.here()
    chosen = course.select(lessons)
    outcome = audit(course, chosen, seed, seeds, jobs or available_cores())
    for fault in outcome.faults:
        click.echo(fault)
    click.echo(
        f"Graded {count(outcome.answers_graded, 'answer')} to {count(len(chosen), 'lesson')}, on the public cases "
        f"and under {count(seeds, 'seed')}: {count(len(outcome.faults), 'fault')}."
    )
    sys.exit(bool(outcome.faults))
