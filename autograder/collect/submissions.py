"""Reads each student's files into one submission for each lesson. Nothing is dropped without a word."""

import io
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from autograder.collect.files import File, file_at, in_archive, in_folder
from autograder.collect.notebook import MAX_NOTEBOOK_BYTES, Unreadable, read_cells
from autograder.collect.students import Student, group_by_student, lms_student, plain_student
from autograder.collect.work import Work, recognise, recognise_cells, separate_work
from autograder.course.outline import Outline
from autograder.errors import UserError
from autograder.record.lateness import parse_time
from autograder.record.model import Ungraded
from autograder.text import one_line

# For one student. The whole course with every plot saved is about 20 MiB.
MAX_STUDENT_BYTES = 256 * 2**20
MAX_STUDENT_FILES = 5000
MAX_ZIP_DEPTH = 3
MAX_VERSIONS = 5
MAX_LISTED_FILES = 20
# Where a truncated notebook is searched for its lesson.
SEARCHED_BYTES = 2**22
TIMESTAMP_FILE = "timestamp.txt"
NOT_A_NOTEBOOK = "It is not a notebook. Only .ipynb files are graded."


@dataclass
class Submission:
    student: Student
    lesson: str
    # By file. Empty if nothing could be read.
    versions: dict[str, Work] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    submitted_at: datetime | None = None
    # Came along in a download that is for another lesson.
    is_stray: bool = False


@dataclass
class _Found:
    file: File
    lesson: str | None
    work: Work | None = None
    problem: str = ""


class _StudentReader:
    def __init__(self, outlines: Mapping[str, Outline]) -> None:
        self.outlines = outlines
        self.bytes_left = MAX_STUDENT_BYTES

    def _read(self, file: File, limit: int) -> bytes:
        if self.bytes_left < file.size <= limit:
            raise Unreadable(f"This student's files are past the limit of {MAX_STUDENT_BYTES // 2**20} MiB.")
        data = file.read(limit)
        self.bytes_left -= len(data)
        return data

    def find(self, file: File, zip_depth: int = 0) -> Iterator[_Found]:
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
            outline = recognise_cells(cells, self.outlines.values())
            if outline is None:
                raise Unreadable("It has none of the course's exercises.")
            yield _Found(file, outline.name, separate_work(cells, outline))
        except Unreadable as error:
            outline = recognise(
                data[:SEARCHED_BYTES].decode(errors="replace").replace("\\n", "\n"), self.outlines.values()
            )
            yield _Found(file, outline.name if outline else named, problem=str(error))


def _timestamps(student: Student) -> dict[tuple[str, ...], File]:
    """Only where nbgrader puts them: one that is deeper or in a zip was written by the student."""
    places = (student.depth + 1, student.depth + 2) if student.depth else ()
    return {f.parts[:-1]: f for f in student.files if f.parts[-1] == TIMESTAMP_FILE and len(f.parts) in places}


def _submission(student: Student, lesson: str, found: Sequence[_Found]) -> Submission:
    submission = Submission(student, lesson)
    readable = [item for item in found if item.work]
    # What is filed under the lesson is its submission, not a copy that came along with another.
    filed = [item for item in readable if item.file.parts[student.depth : student.depth + 1] == (lesson,)]
    distinct = {repr(item.work): item for item in reversed(filed or readable)}
    counted = sorted(distinct.values(), key=lambda item: -len(repr(item.work)))[:MAX_VERSIONS]
    submission.versions = {one_line(item.file.path): item.work for item in counted if item.work}
    if len({repr(item.work) for item in readable}) > 1:
        submission.notes.append(
            f"Of {len(readable)} notebooks for this lesson, the best of these counts: {', '.join(submission.versions)}."
        )
    submission.notes += [
        f"{one_line(item.file.path)} could not be graded. {item.problem}" for item in found if item.problem
    ][:MAX_LISTED_FILES]
    timestamps, parts = _timestamps(student), (counted or found)[0].file.parts
    if stamp := timestamps.get(parts[: student.depth + 1]) or timestamps.get(parts[: student.depth]):
        try:
            # nbgrader writes UTC.
            submission.submitted_at = parse_time(stamp.read(2**20).decode("utf-8-sig")[:200], UTC)
        except (ValueError, Unreadable) as error:
            submission.notes.append(one_line(f"The time in {TIMESTAMP_FILE} was not used: {error}."))
    return submission


def _students(source: Path, lessons: Mapping[str, Outline]) -> tuple[list[Student], list[File]]:
    if source.is_dir():
        return group_by_student(list(in_folder(source)), lessons, source)
    if source.suffix.lower() == ".zip":
        try:
            return group_by_student(in_archive(source), lessons, source)
        except Unreadable as error:
            raise UserError(f"{source}: {error}") from None
    path = source.resolve()
    # solo.ipynb is solo's; s01/02_margin/anything.ipynb and s01/02_margin.ipynb are s01's.
    place = path.parent.parent if path.parent.name in lessons else path.parent if path.stem in lessons else None
    student = lms_student(path.name, is_file=True) or lms_student(path.parent.name, is_file=False)
    student = student or plain_student(place.name if place and place.name else path.stem)
    student.files.append(file_at(path, path.parts[-2:] if place else (path.name,)))
    if path.parent.name in lessons and not student.from_lms:
        student.depth = 1
        student.files = [file_at(path, path.parts[-3:])]
        with suppress(FileNotFoundError):
            student.files.append(file_at(path.with_name(TIMESTAMP_FILE), (*path.parts[-3:-1], TIMESTAMP_FILE)))
    return [student], []


def read_students(
    students: Sequence[Student], outlines: Mapping[str, Outline], only: Sequence[str]
) -> tuple[list[Submission], list[Ungraded]]:
    found = {}
    for student in students:
        reader, timestamps = _StudentReader(outlines), _timestamps(student).values()
        files = [file for file in student.files if not file.is_clutter and file not in timestamps]
        # Notebooks first, so that nothing else can use up the student's allowance.
        files.sort(key=lambda file: not file.has_suffix(".ipynb"))
        found[student.id] = [item for file in files for item in reader.find(file)]
    handed_in = Counter(lesson for items in found.values() for lesson in {item.lesson for item in items if item.work})
    usual = [lesson for lesson, total in handed_in.items() if total > len(students) / 2]
    sole_lesson = next((names[0] for names in (only, list(handed_in), usual) if len(names) == 1), None)

    submissions, ungraded = [], []
    for student in students:
        items = found[student.id]
        graded = {item.lesson for item in items if item.work}
        by_lesson, left_over = defaultdict(list), []
        for item in items:
            lesson = item.lesson or (None if graded else sole_lesson)
            is_extra = item.problem == NOT_A_NOTEBOOK and graded and (lesson in graded or student.from_lms)
            if lesson and not is_extra and (not only or lesson in only):
                by_lesson[lesson].append(item)
            else:
                left_over.append(Ungraded(one_line(item.file.path), student.id, item.problem or f"It is for {lesson}."))
        for lesson, its_items in sorted(by_lesson.items()):
            submissions.append(_submission(student, lesson, its_items))
            submissions[-1].is_stray = student.from_lms and lesson not in usual and not graded.isdisjoint(usual)
        if len(left_over) > MAX_LISTED_FILES:
            left_over[MAX_LISTED_FILES:] = [
                Ungraded(f"{len(left_over) - MAX_LISTED_FILES} more files", student.id, "Likewise.")
            ]
        if student.files and not items:
            left_over.append(
                Ungraded(one_line(student.files[0].path), student.id, "This student handed in no notebook.")
            )
        ungraded += left_over
    return submissions, ungraded


def collect(
    source: Path, outlines: Mapping[str, Outline], only: Sequence[str]
) -> tuple[list[Submission], list[Ungraded]]:
    students, nobodys = _students(source, outlines)
    submissions, ungraded = read_students(students, outlines, only)
    return submissions, [
        Ungraded(one_line(f.path), "", f.refusal or "It is in no student's folder.") for f in nobodys
    ] + ungraded
