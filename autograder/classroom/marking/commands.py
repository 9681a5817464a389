"""`svmlab mark`"""

from pathlib import Path

import click

from autograder.authoring.options import echo_lines, results_option


@click.command()
@results_option
@click.option("--port", type=click.IntRange(1, 65535), default=8899, show_default=True, help="On 127.0.0.1.")
@click.option("--browser/--no-browser", default=True, help="Whether to open a browser.")
def mark(results: Path, port: int, browser: bool) -> None:
    """Open formgrader on the written answers."""
    from autograder.classroom.lms.formgrader import serve_formgrader
    from autograder.classroom.lms.gradebook import export_gradebook
    from autograder.classroom.publish import open_existing
    from autograder.classroom.reports.summary import class_summary

    with open_existing(results) as publication:
        export_gradebook(publication)
    waiting = [lesson.name for lesson in publication.report.lessons if lesson.waiting]
    serve_formgrader(publication.course, waiting[0] if len(waiting) == 1 else None, port, open_browser=browser)
    with open_existing(results) as publication:
        publication.publish()
    echo_lines(class_summary(publication))
