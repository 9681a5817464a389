"""`svmlab new-lesson`"""

import re

from autograder.authoring.contents import files_under, write_files
from autograder.authoring.release import build_assignments
from autograder.common.errors import UserError
from autograder.common.messages import msg
from autograder.course.folder import ASSIGNMENTS, PACKAGE, SOLUTIONS, Course

_TEMPLATES = PACKAGE / "authoring" / "lesson_files"
_PLACEHOLDER = "LESSON_NAME"
# It is a file's name on every system, a key in svmlab.toml and a column's heading.
_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[a-z0-9][a-z0-9_-]{0,63}", re.IGNORECASE | re.ASCII)


def write_lesson(course: Course, name: str) -> None:
    if not _NAME.fullmatch(name):
        raise UserError(
            msg("{name} cannot be a lesson's name. Use letters, digits, _ and -, as in 13_trees.", name=repr(name))
        )
    for path in (*course.root.glob(f"{SOLUTIONS}/*"), *course.root.glob(f"{ASSIGNMENTS}/*")):
        if path.name.casefold() == name.casefold():
            raise UserError(msg("{path} exists already. Nothing was changed. Give another name.", path=path))
    contents = {
        file.replace(_PLACEHOLDER, name).removesuffix(".template"): data.replace(_PLACEHOLDER.encode(), name.encode())
        for file, data in files_under(_TEMPLATES, ["."]).items()
    }
    write_files(course.root / SOLUTIONS / name, contents)
    build_assignments(Course(course.root, course.private).select([name]))
