"""Finds the notebooks among one student's files, within limits."""

import io
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from autograder.classroom.collect.files import File, in_archive
from autograder.course.notebook import MAX_NOTEBOOK_BYTES, Unreadable, read_cells
from autograder.course.outline import Outline
from autograder.course.student_cells import Work, lessons_in, recognise, separate_work

# For one student. The whole course with every plot saved is about 20 MiB.
MAX_STUDENT_BYTES = 256 * 2**20
MAX_STUDENT_FILES = 5000
MAX_ZIP_DEPTH = 3
# Where a truncated notebook is searched for its lesson.
SEARCHED_BYTES = 2**22
NOT_A_NOTEBOOK = "It is not a notebook. Only .ipynb files are graded."


@dataclass
class Found:
    file: File
    lesson: str | None
    work: Work | None = None
    problem: str = ""


class StudentReader:
    def __init__(self, outlines: Mapping[str, Outline]) -> None:
        self.outlines = outlines
        self.bytes_left = MAX_STUDENT_BYTES

    def _read(self, file: File, limit: int) -> bytes:
        if self.bytes_left < file.size <= limit:
            raise Unreadable(f"This student's files are past the limit of {MAX_STUDENT_BYTES // 2**20} MiB.")
        data = file.read(limit)
        self.bytes_left -= len(data)
        return data

    def find(self, file: File, zip_depth: int = 0) -> Iterator[Found]:
        named = next((name for part in file.parts for name in self.outlines if name in part), None)
        data = b""
        try:
            if file.has_suffix(".zip") and zip_depth < MAX_ZIP_DEPTH:
                archive = io.BytesIO(self._read(file, MAX_STUDENT_BYTES))
                for inner in in_archive(archive, file.parts, MAX_STUDENT_FILES, MAX_STUDENT_BYTES):
                    if not inner.is_clutter:
                        yield from self.find(inner, zip_depth + 1)
                return
            is_notebook = file.has_suffix(".ipynb")
            # Browsers and mail programs add or drop suffixes.
            if is_notebook or file.refusal or file.has_suffix(".txt", ".json") or "." not in file.parts[-1][-5:]:
                data = self._read(file, MAX_NOTEBOOK_BYTES)
            if not is_notebook and b'"cell_type"' not in data:
                raise Unreadable(NOT_A_NOTEBOOK)
            cells = read_cells(data)
            if not (lessons := lessons_in(cells, self.outlines.values())):
                raise Unreadable("It has none of the course's exercises.")
            yield from (Found(file, lesson.name, separate_work(cells, lesson)) for lesson in lessons)
        except Unreadable as error:
            outline = recognise(
                data[:SEARCHED_BYTES].decode(errors="replace").replace("\\n", "\n"), self.outlines.values()
            )
            yield Found(file, outline.name if outline else named, problem=str(error))
