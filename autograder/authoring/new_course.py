"""`svmlab init`"""

from pathlib import Path

from autograder.authoring.contents import files_under
from autograder.common.errors import UserError
from autograder.common.files import write_atomically
from autograder.course.folder import ASSIGNMENTS, DATA, SOLUTIONS, Course
from autograder.course.lesson import KIT
from autograder.course.settings import SETTINGS_FILE

_GITIGNORE = """\
__pycache__/
.ipynb_checkpoints/
.venv/

# The secret seed, the drawn cases and students' work stay out of git.
.svmlab/
/autograded/
/demo/
/graded/
/submitted/
/gradebook.db
"""


def write_course(folder: Path) -> None:
    contents = files_under(
        Course.shipped().root, [SOLUTIONS, ASSIGNMENTS, DATA, KIT, SETTINGS_FILE, "nbgrader_config.py"]
    )
    if taken := sorted({name.partition("/")[0] for name in contents if (folder / name).exists()}):
        raise UserError(f"{folder} already has {', '.join(taken)}. Nothing was changed. Give a new folder.")
    if not (folder / ".gitignore").exists():
        contents[".gitignore"] = _GITIGNORE.encode()
    for name, data in contents.items():
        write_atomically(folder / name, data)
