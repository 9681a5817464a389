"""Tells whose a file is, from Canvas's names, Moodle's names, or the plain layout."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from autograder.classroom.collect.files import File
from autograder.common.files import digest
from autograder.common.text import one_line

_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_\w", re.DOTALL)
_CANVAS_FILE = r"_(?:[1-9]\d*_(?P<file>.+)|(?:text|link)\.html)"
_CANVAS_ANONYMOUS = re.compile(rf"(?P<name>)(?P<late>LATE_)?(?P<id>anon_[^_]+){_CANVAS_FILE}", re.DOTALL)
_CANVAS = re.compile(rf"(?P<name>[^.]*?)(?P<late>_LATE)?_(?P<id>[1-9]\d*){_CANVAS_FILE}", re.DOTALL)
_WRAPPER_NAMES = {"submissions", "submitted"}
# If all that was given is so many notebooks, none named after its lesson, they are a class and not one student's.
SMALLEST_CLASS = 3


@dataclass
class Student:
    id: str
    name: str = ""
    from_lms: bool = False
    flagged_late: bool = False
    # How many leading parts of a path come before what the student chose.
    depth: int = 0
    files: list[File] = field(default_factory=list)


def plain_student(name: str, depth: int = 0) -> Student:
    shown = one_line(name)
    return Student(shown if shown == name else f"{shown}-{digest(name)[:6]}", depth=depth)


def lms_student(name: str, *, is_file: bool) -> Student | None:
    match = _MOODLE.match(name) or (_CANVAS_ANONYMOUS.fullmatch(name) or _CANVAS.fullmatch(name) if is_file else None)
    if not match:
        return None
    return Student(match["id"], one_line(match["name"]), True, bool(match.groupdict().get("late")))


def _look_like_a_class(names: Iterable[str], lessons: Collection[str]) -> bool:
    own_names = [name for name in names if not any(PurePath(name).stem.startswith(lesson) for lesson in lessons)]
    return sum(name.lower().endswith((".ipynb", ".zip")) for name in own_names) >= SMALLEST_CLASS


def _only_looks_like_canvas(files: Sequence[File], lessons: Collection[str]) -> bool:
    """True of hw_2_2301_ana beside hw_2_2302_bo and more, and of one such name among many of another kind."""
    names = [file.parts[-1] for file in files if file.has_suffix(".ipynb", ".zip")]
    matches = [match for name in names if (match := _CANVAS.fullmatch(name))]
    if any(_MOODLE.match(file.path) or _CANVAS_ANONYMOUS.fullmatch(file.parts[-1]) for file in files):
        return False
    is_one_student = len({match["id"] for match in matches}) == 1
    return len(matches) < len(names) / 2 or (
        is_one_student and _look_like_a_class((match["file"] for match in matches), lessons)
    )


def _wrapper_depth(files: Sequence[File], lessons: Collection[str], source: Path) -> int:
    """Zipping a folder puts that folder around the students."""
    depth = 0
    while len(tops := {file.parts[depth] for file in files if len(file.parts) > depth + 1}) == 1:
        top = tops.pop()
        inside = [file.parts[depth + 1 :] for file in files if len(file.parts) > depth + 1]
        folders = {parts[0] for parts in inside if len(parts) > 1}
        holds_class = (
            top.lower() in _WRAPPER_NAMES
            or any(lms_student(parts[0], is_file=len(parts) == 1) for parts in inside)
            or (source.is_file() and (len(folders) > 1 or (top == source.stem and len(inside) > 1)))
            or (source.is_file() and _look_like_a_class((parts[0] for parts in inside), lessons))
        )
        if not holds_class or not folders.isdisjoint(lessons) or lms_student(top, is_file=False):
            break
        depth += 1
    return depth


def _owner(file: File, depth: int, lessons: Collection[str]) -> Student | None:
    """By the LMS's prefix or the first folder, which for some instructors is the lesson's."""
    depth += len(file.parts) > depth + 1 and file.parts[depth] in lessons
    if len(file.parts) <= depth:
        return None
    top, is_file = file.parts[depth], len(file.parts) == depth + 1
    if student := lms_student(top, is_file=is_file):
        return student
    return None if is_file or top in ("__MACOSX", ".ipynb_checkpoints") else plain_student(top, depth + 1)


def group_by_student(files: Sequence[File], lessons: Collection[str], source: Path) -> tuple[list[Student], list[File]]:
    """The students, and the files that are nobody's."""
    depth = _wrapper_depth([file for file in files if not file.is_clutter], lessons, source)
    owners = [(file, _owner(file, depth, lessons)) for file in files]
    loose = [file for file in files if not file.is_clutter and len(file.parts) == depth + 1]
    if _only_looks_like_canvas(loose, lessons):
        owners = [(file, None if len(file.parts) == depth + 1 else student) for file, student in owners]
    # Beside students' folders, a loose notebook could be anyone's. Where there are only files, each is a student.
    work = [student for file, student in owners if not file.is_clutter and file.has_suffix(".ipynb", ".zip")]
    if flat := bool(work) and not any(work):
        owners = [(file, student if student and student.from_lms else None) for file, student in owners]
    names = defaultdict(set)
    for _, student in owners:
        if student:
            names[student.id].add(student.name)
    students: dict[str, Student] = {}
    nobodys = []
    for file, student in owners:
        stem = PurePath(file.parts[-1]).stem
        is_own_file = file.has_suffix(".zip") or (flat and file.has_suffix(".ipynb"))
        if student and len(names[student.id]) > 1:
            # ana_2027_1_x and bo_2027_1_x only look like Canvas's names.
            student.id = f"{student.name}_{student.id}"
        elif not student and is_own_file and not file.is_clutter and "/" not in file.parts[-1]:
            student = plain_student(source.resolve().stem if stem in lessons else stem)
        if student:
            known = students.setdefault(student.id, student)
            known.files.append(file)
            known.flagged_late |= student.flagged_late
        elif not file.is_clutter:
            nobodys.append(file)
    return sorted(students.values(), key=lambda student: student.id), nobodys
