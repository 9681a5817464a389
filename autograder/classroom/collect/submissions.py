"""Reads each student's files into one submission for each lesson. Nothing is dropped without a word."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from autograder.classroom.collect.files import File, file_at, in_archive, in_folder
from autograder.classroom.collect.reading import NOT_A_NOTEBOOK, Found, StudentReader
from autograder.classroom.collect.students import SMALLEST_CLASS, Student, group_by_student, lms_student, plain_student
from autograder.classroom.ledger.model import Ungraded
from autograder.common.errors import UserError
from autograder.common.text import one_line
from autograder.course.due_dates import parse_time
from autograder.course.notebook import Unreadable
from autograder.course.outline import Outline
from autograder.course.student_cells import Work

MAX_VERSIONS = 5
MAX_LISTED_FILES = 20
TIMESTAMP_FILE = "timestamp.txt"


@dataclass
class Submission:
    student: Student
    lesson: str
    # By file. Empty if nothing could be read.
    versions: dict[str, Work] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    submitted_at: datetime | None = None
    # The lesson that the LMS download is for, if that is another.
    came_with: str = ""


def _timestamps(student: Student) -> dict[tuple[str, ...], File]:
    """Only where nbgrader puts them: one that is deeper or in a zip was written by the student."""
    places = (student.depth + 1, student.depth + 2) if student.depth else ()
    return {f.parts[:-1]: f for f in student.files if f.parts[-1] == TIMESTAMP_FILE and len(f.parts) in places}


def _several(counted: Collection[str], readable: Sequence[Found]) -> str:
    others = [path for item in readable if (path := one_line(item.file.path)) not in counted]
    note = f"Of {len(readable)} notebooks for this lesson, the best of these counts: {', '.join(counted)}."
    note += f" Also handed in: {', '.join(others[:MAX_VERSIONS])}." * bool(others)
    advice = " If they are by different students, each needs a folder at the top of the submissions."
    return note + advice * (len(readable) >= SMALLEST_CLASS)


def _submission(student: Student, lesson: str, found: Sequence[Found], lessons: Collection[str]) -> Submission:
    def folder(item: Found) -> tuple[str, ...]:
        return item.file.parts[: student.depth + 1]

    submission = Submission(student, lesson)
    readable = [item for item in found if item.work]
    # A copy that came along with another lesson counts only if there is no other work.
    filed = [item for item in readable if folder(item)[-1] == lesson or folder(item)[-1] not in lessons]
    has_work = any(item.work and not item.work.is_untouched for item in filed)
    distinct = {repr(item.work): item for item in reversed(filed if has_work else readable)}
    # The fullest first, which also settles a tie.
    counted = sorted(distinct.values(), key=lambda item: -len(repr(item.work)))[:MAX_VERSIONS]
    submission.versions = {one_line(item.file.path): item.work for item in counted if item.work}
    if len(filed) > 1 or len({repr(item.work) for item in readable}) > 1:
        submission.notes.append(_several(submission.versions, readable))
    submission.notes += [
        f"{one_line(item.file.path)} could not be graded. {item.problem}" for item in found if item.problem
    ][:MAX_LISTED_FILES]
    timestamps, parts = _timestamps(student), folder((counted or found)[0])
    places = parts, (*parts[: student.depth], lesson), parts[: student.depth]
    if stamp := next(filter(None, map(timestamps.get, places)), None):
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


def _main_lesson(found: Mapping[str, list[Found]]) -> str | None:
    """The last lesson that most students worked on, since a zipped folder also holds the earlier ones."""
    readable = [(student, item.lesson, item.work) for student, items in found.items() for item in items if item.work]
    worked_on = [entry for entry in readable if not entry[2].is_untouched] or readable
    totals = Counter(lesson for _, lesson in {entry[:2] for entry in worked_on} if lesson)
    return max(totals, key=lambda lesson: (min(totals[lesson], len(found) // 2 + 1), lesson), default=None)


def _sort_out(
    student: Student,
    items: Sequence[Found],
    lessons: Collection[str],
    main: str | None,
    only: Sequence[str],
    *,
    main_is_all: bool,
) -> tuple[list[Submission], list[Ungraded]]:
    """One student's files, into submissions and files that are not graded."""
    is_download = student.from_lms and len(only) <= 1
    readable = {item.lesson for item in items if item.work}
    by_lesson, left_over = defaultdict(list), []
    for item in items:
        lesson = item.lesson
        if not readable and (is_download or (main_is_all and not lesson)):
            lesson = main or lesson
        is_extra_file = item.problem == NOT_A_NOTEBOOK and readable and (lesson in readable or student.from_lms)
        is_idle = is_download and main and lesson != main and (item.work is None or item.work.is_untouched)
        if lesson and not is_extra_file and not is_idle and (not only or lesson in only):
            by_lesson[lesson].append(item)
        else:
            reason = item.problem or f"It is {'an untouched copy of' if is_idle else 'for'} {lesson}."
            left_over.append(Ungraded(one_line(item.file.path), student.id, reason))
    if (unlisted := len(left_over) - MAX_LISTED_FILES) > 0:
        left_over[MAX_LISTED_FILES:] = [Ungraded(f"{unlisted} more files", student.id, "Likewise.")]
    if student.files and not items:
        left_over.append(Ungraded(one_line(student.files[0].path), student.id, "This student handed in no notebook."))
    submissions = [_submission(student, lesson, its, lessons) for lesson, its in sorted(by_lesson.items())]
    for submission in submissions:
        submission.came_with = main if is_download and main and submission.lesson != main else ""
    return submissions, left_over


def read_students(
    students: Sequence[Student], outlines: Mapping[str, Outline], only: Sequence[str]
) -> tuple[list[Submission], list[Ungraded]]:
    found = {}
    for student in students:
        reader, timestamps = StudentReader(outlines), _timestamps(student).values()
        files = [file for file in student.files if not file.is_clutter and file not in timestamps]
        # Notebooks first, so that nothing else can use up the student's allowance.
        files.sort(key=lambda file: not file.has_suffix(".ipynb"))
        found[student.id] = [item for file in files for item in reader.find(file)]
    main = only[0] if len(only) == 1 else _main_lesson(found)
    lessons = Counter(item.lesson for items in found.values() for item in items if item.work)
    main_is_all = len(only) == 1 or lessons[main] > lessons.total() / 2
    sorted_out = [_sort_out(s, found[s.id], outlines, main, only, main_is_all=main_is_all) for s in students]
    submissions = [submission for its, _ in sorted_out for submission in its]
    return submissions, [file for _, ungraded in sorted_out for file in ungraded]


def find_students(source: Path, outlines: Mapping[str, Outline]) -> tuple[list[Student], list[Ungraded]]:
    """Reads no notebook yet. The second list is of the files that are nobody's."""
    students, nobodys = _students(source, outlines)
    return students, [Ungraded(one_line(f.path), "", f.refusal or "It is in no student's folder.") for f in nobodys]
