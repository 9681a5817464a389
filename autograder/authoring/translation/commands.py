"""`svmlab translate`"""

import re

import click

from autograder.authoring.options import lessons_option
from autograder.common.languages import LANGUAGE_CODE
from autograder.common.messages import msg


def language_code(_context: click.Context, _parameter: click.Parameter, code: str | None) -> str | None:
    from babel import localedata

    if code is not None and not (re.fullmatch(LANGUAGE_CODE, code) and localedata.exists(code)):
        raise click.BadParameter(str(msg("{code} is not a language's code, such as en or ja.", code=code)))
    return code


language_option = click.option("--language", callback=language_code, help="The language of the lessons, such as ja.")


@click.command()
@click.argument("language", callback=language_code)
@lessons_option
@click.pass_context
def translate(context: click.Context, language: str, lessons: tuple[str, ...]) -> None:
    """Write or update the catalogues for a translator.

    LANGUAGE is a code such as ja. The catalogues are gettext .po files, and translations that they have are kept.
    """
    from autograder.authoring.translation.course_catalogues import of_lesson, shared
    from autograder.course.folder import Course

    course = Course.here()
    catalogues = [] if lessons else shared(course, language, context.find_root().command)
    catalogues += [of_lesson(lesson, language) for lesson in course.select(lessons)]
    for catalogue in catalogues:
        catalogue.update()
        file, missing, stale = catalogue.path.relative_to(course.root), catalogue.missing(), catalogue.stale()
        click.echo(msg("{file}: {new} to translate, {old} to revise.", file=file, new=len(missing), old=len(stale)))
