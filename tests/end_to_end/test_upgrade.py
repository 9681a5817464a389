"""A course as `svmlab init` of release 0.1.0 wrote it, cut down to its first two lessons."""

import zipfile

from helpers import LESSON, REPOSITORY, exercise, grade, snapshot, svmlab
from helpers import SQUARED_NORM as WRONG
from masters import answered, editing, master_of

from autograder.course.folder import Course


def test_an_old_lesson_keeps_its_grades_beside_upgraded_and_new_ones(tmp_path):
    course = tmp_path / "course"
    with zipfile.ZipFile(REPOSITORY / "tests" / "courses" / "release-0.1.0.zip") as archive:
        archive.extractall(course)
    with editing(course, "01_scaling") as cells:
        cells[0]["source"] += "\n\nOffice hours are on Mondays."
    students = {"s": answered(course, LESSON, distance=WRONG)}
    before, _ = grade(course, students, "--jobs", 1)
    (course / "out").rename(tmp_path / "moved")
    # Release 0.1.0 left no note of what it had graded.
    (course / ".svmlab" / "graded" / LESSON).unlink(missing_ok=True)
    files, cases = snapshot(course), snapshot(course / ".svmlab" / "cases")

    assert "Nothing was changed" in svmlab("upgrade", cwd=course) and snapshot(course) == files
    assert f"--lesson {LESSON}" in svmlab("upgrade", "--yes", cwd=course)

    master = master_of(course, "01_scaling").read_text(encoding="utf-8")
    assert "Office hours" in master and "**Rubric**" in master
    assert all((course / name).read_bytes() == data for name, data in files.items() if LESSON in name.parts)
    assert {name for name in Course.shipped().masters if name >= "09"} <= Course(course).masters.keys()
    after, _ = grade(course, students, "--jobs", 1)
    assert exercise(after["s"]) == exercise(before["s"]) and exercise(after["s"])["mistake"] == "squared-norm"
    assert snapshot(course / ".svmlab" / "cases") == cases
    # Each needs its own version of lessonkit, in one process.
    assert all(Course(course).masters[name].exercises for name in (LESSON, "12_estimator", LESSON))
    output = svmlab("audit", "--lesson", LESSON, "--seeds", 0, "--jobs", 1, cwd=course)
    assert ": 0 faults" in output and "could overwrite" in output
