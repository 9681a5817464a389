"""What svmlab gave a course, as digests. Whatever differs from this record is the instructor's edit."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from autograder.authoring.contents import Contents, files_under
from autograder.common.errors import UserError
from autograder.common.files import digest, write_atomically
from autograder.common.messages import msg
from autograder.course.folder import DATA, SOLUTIONS
from autograder.course.modules import KIT
from autograder.course.wordings import WORDINGS_FILE

ORIGIN_FILE = "svmlab-origin.json"
NBGRADER_CONFIG = "nbgrader_config.py"
# Release 0.1.0 wrote no record, so this one stands for it.
_FIRST_RELEASE = Path(__file__).with_name("origin-0.1.0.json")

RawCell = dict[str, Any]


class Origin(Struct, omit_defaults=True):
    # By path. Masters are not among these.
    files: dict[str, str] = {}
    # For each lesson, the master's cells in order, by id.
    cells: dict[str, dict[str, str]] = {}
    # Lessons that are still, in whole or in part, as they were written for release 0.1.0.
    older_lessons: list[str] = []


def file_digest(data: bytes) -> str:
    """git may have changed the line ends, which is no edit."""
    return digest(data.replace(b"\r\n", b"\n"))


def cell_key(cell: RawCell) -> str:
    metadata = cell.get("metadata", {})
    return metadata.get("nbgrader", {}).get("grade_id") or cell.get("id") or metadata.get("id") or ""


def cell_fingerprint(cell: RawCell) -> str:
    """Of what an author writes. Running and saving a master changes the rest."""
    metadata = cell.get("metadata", {})
    nbgrader = metadata.get("nbgrader", {})
    role = [bool(nbgrader.get(flag)) for flag in ("grade", "solution", "task")], float(nbgrader.get("points", 0))
    extras = metadata.get("tags") or None, cell.get("attachments") or None
    return digest(cell["cell_type"], "".join(cell["source"]).strip(), msgspec.json.encode([role, extras]))


def master_path(lesson: str) -> str:
    return f"{SOLUTIONS}/{lesson}/{lesson}.ipynb"


def upgradable_files(root: Path) -> Contents:
    """The settings and the record of wordings are the course's own, and assignments/ is built."""
    files = files_under(root, [SOLUTIONS, DATA, KIT, NBGRADER_CONFIG])
    return {name: data for name, data in files.items() if not name.endswith(WORDINGS_FILE)}


def origin_of(files: Contents) -> Origin:
    origin = Origin()
    for name, data in files.items():
        if name == master_path(lesson := Path(name).stem):
            origin.cells[lesson] = {
                cell_key(cell): cell_fingerprint(cell) for cell in msgspec.json.decode(data)["cells"]
            }
        else:
            origin.files[name] = file_digest(data)
    return origin


def read_origin(root: Path) -> Origin:
    path = root / ORIGIN_FILE
    if not path.exists():
        origin = msgspec.json.decode(_FIRST_RELEASE.read_bytes(), type=Origin)
        origin.older_lessons = sorted(folder.name for folder in root.glob(f"{SOLUTIONS}/*/"))
        return origin
    try:
        return msgspec.json.decode(path.read_text("utf-8-sig"), type=Origin)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise UserError(
            msg(
                "{path} is damaged. Restore it from a copy, or delete it: `svmlab upgrade` then takes whatever it "
                "does not recognise for your edit.",
                path=path,
            )
        ) from None


def write_origin(root: Path, origin: Origin) -> None:
    write_atomically(root / ORIGIN_FILE, msgspec.json.format(msgspec.json.encode(origin), indent=1) + b"\n")
