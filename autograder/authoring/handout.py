"""Writes the students' self-contained folder."""

from collections.abc import Mapping
from pathlib import Path

import msgspec
from jinja2 import Template

from autograder import __version__
from autograder.authoring.contents import STUDENT_LAYERS, Contents, files_under, package_files, requirements
from autograder.authoring.leaks import find_leaks
from autograder.authoring.notebooks import path_in, replace_notebook
from autograder.authoring.public_settings import public_settings
from autograder.common.errors import UserError
from autograder.common.files import write_atomically
from autograder.course.folder import ASSIGNMENTS, DATA, SELFCHECK, SOLUTIONS, Course
from autograder.course.lesson import KIT, OUTLINE_FILE
from autograder.course.master import MasterLesson
from autograder.course.settings import SETTINGS_FILE
from autograder.engine.run.wire_values import encode

TEMPLATES = Path(__file__).with_name("handout_files")
_STUDENT_LIBRARIES = (
    *(
        "babel",
        "click",
        "matplotlib-fontja",
        "tqdm",
        "wcwidth",
        "hypothesis",
        "ipykernel",
        "ipython",
        "jinja2",
        "jupyterlab",
        "matplotlib",
        "msgspec",
        "numpy",
    ),
    *("pandas", "psutil", "py-landlock", "pyseccomp", "pytest", "scikit-learn", "scipy"),
)
# Written once, and from then on the instructor's.
_EDITABLE = ("README.md", ".gitignore", ".github/workflows/check.yml")
# Not published, and too large to search.
_LOCAL_FOLDERS = {".git", ".venv", "venv"}


def already_released(folder: Path) -> list[str]:
    names = [path.parent.name for path in folder.glob(f"{SELFCHECK}/*/{OUTLINE_FILE}")]
    # A new repository may hold a licence, a README and its own dot files.
    foreign = [p.name for p in folder.glob("[!.]*") if not p.name.upper().startswith(("LICEN", "README"))]
    if (folder / SOLUTIONS).exists() or (foreign and not (folder / SELFCHECK).is_dir()):
        raise UserError(
            f"{folder} holds other files ({', '.join(sorted(foreign)[:3])}). Give a new folder or an earlier handout."
        )
    return names


def write_handout(course: Course, notebooks: Mapping[MasterLesson, str], folder: Path) -> list[Path]:
    """Writes nothing if anything would leak. Gives the copies of replaced notebooks that had work in them."""
    lessons = list(notebooks)
    values = {"lessons": lessons, "version": __version__, "requirements": requirements(*_STUDENT_LIBRARIES)}
    contents: Contents = {
        name.removesuffix(".jinja"): Template(data.decode(), keep_trailing_newline=True, trim_blocks=True)
        .render(values)
        .encode()
        if name.endswith(".jinja")
        else data
        for name, data in files_under(TEMPLATES, ["."]).items()
    }
    if (folder / "README.md").exists() and not (folder / SELFCHECK).exists():
        contents["SETUP.md"] = contents["README.md"]
    contents = {name: data for name, data in contents.items() if not (name in _EDITABLE and (folder / name).exists())}
    contents |= package_files(*STUDENT_LAYERS) | files_under(course.root, [DATA, KIT])
    contents[SETTINGS_FILE] = public_settings(course, lessons)
    keys = []
    for lesson in lessons:
        place = f"{SELFCHECK}/{lesson.name}/"
        contents |= files_under(lesson.folder, ["checks.py"], place)
        contents[place + OUTLINE_FILE] = msgspec.json.encode(lesson.outline)
        for name in lesson.exercises:
            keys.append(lesson.public_key(name))
            contents[place + lesson.key_file(name).name] = encode(keys[-1].record())
    assignments = {path_in(Path(), lesson).as_posix(): text.encode() for lesson, text in notebooks.items()}

    present = [path.name for path in folder.glob("*") if path.name not in _LOCAL_FOLDERS]
    checkpoints = {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.glob(f"{ASSIGNMENTS}/*/.*/*.ipynb")
    }
    if leaks := list(find_leaks(files_under(folder, present) | checkpoints | contents | assignments, lessons, keys)):
        raise UserError(
            "The handout was not written, because it would leak:\n" + "\n".join(f"  {leak}" for leak in leaks)
        )
    # The self-check first: it is what marks a half-written folder as a handout.
    for name in sorted(contents, key=lambda name: not name.startswith(SELFCHECK)):
        write_atomically(folder / name, contents[name])
    for directory in (DATA, KIT):
        if not (folder / directory).exists():
            write_atomically(folder / directory / ".keep", "")
    backups = [replace_notebook(path_in(folder, lesson), text, lesson) for lesson, text in notebooks.items()]
    return [backup for backup in backups if backup]
