"""Makes the courses that are timed."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from autograder.authoring.new_course import write_course
from autograder.course.folder import Course
from benchmarks.classroom import write_class
from benchmarks.timing import Time, timed

CLASS = 300
GRADE = "svmlab grade submitted --out graded"

# A table: its headings, then its rows.
Rows = Iterator[tuple[str, ...]]


class Bench:
    def __init__(self, folder: Path, lessons: tuple[str, ...]) -> None:
        self.folder = folder
        self.lessons = lessons or tuple(Course.shipped().masters)

    def course(self, lesson: str, students: int = 0, *, mistakes: bool = True) -> Path:
        """A new course: no seed, no cases and no results yet."""
        root = Path(tempfile.mkdtemp(dir=self.folder))
        write_course(root)
        write_class(Course(root).masters[lesson], students, root / "submitted", mistakes=mistakes)
        return root

    def nbgrader(self, lesson: str, students: int) -> tuple[Time, Path]:
        """The time for each submission, and the course in which it graded."""
        root = self.course(lesson, students)
        timed(f"nbgrader generate_assignment {lesson} --force", root)
        # Its cases are drawn beforehand, which svmlab's are not.
        for seed in ("public", Course(root).secret_seed()):
            Course(root).masters[lesson].drawn_cases(seed)
        return timed(f"nbgrader autograde {lesson} && nbgrader generate_feedback {lesson}", root) / students, root
