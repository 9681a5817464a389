"""What every `svmlab` command shares: its language, its output, and how it ends on an error."""

import inspect
import io
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from autograder.common.errors import UserError
from autograder.common.languages import ENGLISH, current_language, set_default_language, translate, translate_plural
from autograder.common.messages import msg, plural
from autograder.common.text import printable

# Click's own words that a user is likely to meet. They are declared here so that the catalogues have them.
CLICK_WORDS = (
    msg("Usage:"),
    msg("Options"),
    msg("Commands"),
    msg("required"),
    msg("default: {default}"),
    msg("env var: {var}"),
    msg("Show this message and exit."),
    msg("Show the version and exit."),
    msg("Try '{command} {option}' for help."),
    msg("Missing argument"),
    msg("Missing option"),
    msg("No such command {name!r}."),
    msg("No such option {name!r}."),
    plural("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)", 1),
    plural("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})", 1),
    plural("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments.", 1),
    msg("Option {name!r} does not take a value."),
    msg("Invalid value for {param_hint}: {message}"),
    msg("{name} {filename!r} does not exist."),
    msg("{name} {filename!r} is a file."),
    msg("{name} {filename!r} is a directory."),
    msg("{name} {filename!r} is not readable."),
    msg("{value!r} is not a valid {number_type}."),
    msg("{value} is not in the range {range}."),
    msg("Error: invalid input"),
    msg("Aborted!"),
)


def english_help(command: click.Command) -> Iterator[tuple[Any, str]]:
    """Each command and option from here down that has a help text, with that text as it was written."""
    for owner in (command, *command.params):
        if text := getattr(owner, "help", None):
            yield owner, vars(owner).setdefault("english_help", inspect.cleandoc(text))
    for subcommand in getattr(command, "commands", {}).values():
        yield from english_help(subcommand)


def _wrap_by_columns(
    text: str, width: int, initial_indent: str = "", subsequent_indent: str = "", **_options: bool
) -> str:
    """In place of click's `wrap_text`, which counts a wide character as one column and breaks only at spaces."""
    from wcwidth import wrap

    paragraphs = (
        wrap(paragraph, width, initial_indent=initial_indent, subsequent_indent=subsequent_indent)
        for paragraph in text.split("\n\n")
    )
    return "\n\n".join("\n".join(lines) for lines in paragraphs)


def _speak_the_courses_language(root: click.Command) -> None:
    from autograder.course.folder import Course

    # A fault in the settings is reported by the command that needs them.
    with suppress(UserError, OSError):
        set_default_language((Course.nearest(Path.cwd()) or Course.shipped()).settings.language)
    if current_language() == ENGLISH:
        return
    for owner, english in english_help(root):
        owner.help = translate(english)
        if isinstance(owner, click.Command):
            # Click would shorten it at a space, and Japanese has none.
            owner.short_help = owner.help.partition("\n")[0]
    # Click's own gettext would look only for compiled catalogues, and in the system's language.
    for module in ("core", "decorators", "exceptions", "formatting", "parser", "termui", "types"):
        vars(getattr(click, module)).update(_=translate, ngettext=translate_plural)
    vars(click.formatting)["wrap_text"] = _wrap_by_columns


class Commands(click.Group):
    """Turns what the user can put right into a message and exit code 2."""

    def main(self, *arguments: Any, **options: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                # Into a pipe or a file, Windows would write its local code page, which lacks ‖ and λ.
                stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
        _speak_the_courses_language(self)
        return super().main(*arguments, **options)

    def invoke(self, context: click.Context) -> Any:
        from autograder.engine.run.launch import SINGLE_THREADED

        os.environ.update(SINGLE_THREADED)
        try:
            return super().invoke(context)
        except KeyboardInterrupt:
            click.echo(f"\n{msg('Interrupted. Run the command again to finish.')}", err=True)
            context.exit(130)
        except BrokenPipeError:
            raise
        except (UserError, OSError) as error:
            click.echo(msg("Error: {message}", message=printable(str(error))), err=True)
            context.exit(2)
