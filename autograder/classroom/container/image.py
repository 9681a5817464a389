"""The container's image: this very svmlab, on the same versions of Python and the libraries."""

import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from importlib import metadata
from pathlib import Path

import click
from jinja2 import Template

from autograder.authoring.contents import Contents, files_under
from autograder.common.errors import UserError
from autograder.common.files import digest, write_atomically
from autograder.common.messages import msg
from autograder.course.folder import PACKAGE, SHIPPED, SOLUTIONS, Course
from autograder.course.settings import SETTINGS_FILE

_DOCKERFILE = Path(__file__).with_name("Dockerfile.jinja")
_NOT_FOR_GRADING = {"ipykernel", "jupyterlab", "nbgrader"}


def _pinned(requirement: str) -> str:
    """A library that only Linux needs may not be installed here, and keeps its range."""
    name = re.split(r"[^\w.-]", requirement)[0]
    with suppress(metadata.PackageNotFoundError):
        return f"{name}=={metadata.version(name)}"
    return requirement


def _requirements(course: Course) -> list[str]:
    own = [
        requirement
        for requirement in metadata.requires("svmlab") or []
        if "extra ==" not in requirement and not requirement.startswith(tuple(_NOT_FOR_GRADING))
    ]
    distributions = metadata.packages_distributions()
    allowed = [name for library in course.settings.libraries.allowed for name in distributions.get(library, [])]
    return sorted(set(map(_pinned, own + allowed)))


def _contents(course: Course) -> Contents:
    code = [path.name for path in PACKAGE.iterdir() if path != SHIPPED]
    contents = files_under(PACKAGE, code, f"{PACKAGE.name}/")
    # Grading recognises supplied cells by the shipped lessons' earlier wordings too.
    contents |= files_under(Course.shipped().root, [SOLUTIONS, SETTINGS_FILE], f"{PACKAGE.name}/{SHIPPED.name}/")
    contents["requirements.txt"] = "\n".join(_requirements(course)).encode()
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    contents["Dockerfile"] = Template(_DOCKERFILE.read_text("utf-8")).render(python=python).encode()
    return contents


def built_image(engine: str, course: Course) -> str:
    """Its name changes with its contents, so it is built once, and again after an upgrade."""
    contents = _contents(course)
    name = f"svmlab:{digest(*contents, *contents.values())}"
    if subprocess.run([engine, "image", "inspect", name], capture_output=True).returncode:
        click.echo(msg("Building the container. This needs the network and a few minutes, once."), err=True)
        with tempfile.TemporaryDirectory() as folder:
            for path, data in contents.items():
                write_atomically(Path(folder, path), data)
            if subprocess.run([engine, "build", "--tag", name, folder], stdout=sys.stderr).returncode:
                raise UserError(msg("The container could not be built. The lines above say why. Nothing was graded."))
    return name
