"""`svmlab export nbgrader`"""

from pathlib import Path

import click

from autograder.authoring.options import echo_lines, results_option


@click.command()
@results_option
def nbgrader(results: Path) -> None:
    """Write gradebook.db and autograded/ in the course folder, for `nbgrader export` and formgrader.

    Nothing is read back. To take over marks from formgrader, use `svmlab import gradebook.db`.
    """
    from autograder.classroom.lms.gradebook import export_gradebook
    from autograder.classroom.publish import course_of, open_results, publish

    with open_results(course_of(results), results) as term:
        lines = [*publish(term), *export_gradebook(term)]
    echo_lines(lines)
