"""Runs the made-up term."""

from collections.abc import Iterator
from pathlib import Path

from autograder.classroom.demo.notebooks import make_up_class
from autograder.classroom.grade import Options, grade
from autograder.common.messages import Text, msg
from autograder.course.folder import Course


def run_demo(out: Path) -> Iterator[Text]:
    nearest = Course.nearest(Path.cwd())
    course = Course((nearest if nearest and nearest.masters else Course.shipped()).root, private=out / ".svmlab")
    submissions = make_up_class(course, out)
    yield msg("Made up a class in {folder}.", folder=submissions)
    # The code is the course's own, so it may run where there is no confinement.
    yield from grade(course, submissions, out, Options(seed=course.secret_seed(), unconfined=True)).lines
