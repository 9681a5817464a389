"""Builds a Gradescope autograder for one lesson, and is its entry point there."""

import io
import json
import os
import sys
import zipfile
from contextlib import closing
from pathlib import Path
from typing import Any

from autograder.classroom.collect.files import in_folder
from autograder.classroom.collect.students import HandedIn, Student
from autograder.classroom.collect.submissions import read_students
from autograder.classroom.grade_one import grade_submission
from autograder.classroom.ledger.marks import Marks
from autograder.classroom.ledger.model import Record
from autograder.classroom.ledger.scoring import settled
from autograder.common.files import write_atomically
from autograder.course.folder import SOLUTIONS, Course
from autograder.course.lesson import KIT
from autograder.course.master import MasterLesson
from autograder.course.settings import SETTINGS_FILE
from autograder.engine.run.launch import SINGLE_THREADED, new_launcher

SCRIPTS = Path(__file__).with_name("gradescope_files")
# Of the container's 768 MB, the judge and the template take about 200.
MAX_MEMORY_MIB = 448
_LIBRARIES = (
    *(
        "babel",
        "charset-normalizer",
        "wcwidth",
        "filelock",
        "hypothesis",
        "ipython",
        "jinja2",
        "msgspec",
        "numpy",
        "pandas",
        "psutil",
    ),
    *("py-landlock", "pyseccomp", "python-dateutil", "scipy"),
)


def build_zip(lesson: MasterLesson, seed: str) -> bytes:
    from autograder.authoring.contents import STUDENT_LAYERS, files_under, package_files, requirements
    from autograder.authoring.public_settings import public_settings

    course = lesson.course
    contents = package_files(*STUDENT_LAYERS, "classroom") | files_under(SCRIPTS, ["."])
    contents |= files_under(course.root, [KIT, f"{SOLUTIONS}/{lesson.name}"], "course/")
    contents |= {f"course/.svmlab/{name}": data for name, data in lesson.drawn_cases(seed).items()}
    contents["course/.svmlab/seed"] = seed.encode()
    contents[f"course/{SETTINGS_FILE}"] = public_settings(course, [lesson])
    contents["requirements.txt"] = "\n".join(requirements(*_LIBRARIES)).encode()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in contents.items():
            info = zipfile.ZipInfo(name)
            info.external_attr = (0o100755 if (SCRIPTS / name).exists() else 0o100644) << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _result(record: Record) -> dict[str, Any]:
    tests = [
        {
            "name": exercise.name,
            "score": exercise.score,
            "max_score": exercise.max_score,
            "status": "passed" if exercise.status == "passed" else "failed",
            "output": exercise.message,
            "output_format": "text",
            "visibility": "visible",
        }
        for exercise in record.exercises
    ]
    return {"score": record.score, "output": "\n".join(record.notes), "tests": tests}


def _grade(root: Path) -> dict[str, Any]:
    course = Course(root / "source" / "course")
    [lesson] = course.masters.values()
    course.settings.limits.memory_mib = min(course.settings.limits.memory_mib, MAX_MEMORY_MIB)
    is_root = os.geteuid() == 0
    with closing(new_launcher(course.settings, [root], preload=False, as_nobody=is_root)) as launcher:
        student = Student("student", files=list(map(HandedIn, in_folder(root / "submission"))), is_by_pattern=True)
        submissions, _ = read_students([student], {lesson.name: lesson.outline}, [lesson.name])
        if not submissions:
            return {"score": 0, "output": f"No notebook was found. Hand in {lesson.notebook.name}."}
        keys = [lesson.key(name, course.secret_seed()) for name in lesson.exercises]
        if launcher.missing and not is_root:
            return {
                "score": 0,
                "output": "The grader cannot confine code here. That is not your fault: tell your instructor.",
            }
        return _result(settled(grade_submission(lesson, submissions[0], keys, launcher), course, Marks()))


if __name__ == "__main__":
    os.environ.update(SINGLE_THREADED)
    autograder_root = Path(sys.argv[1])
    result = _grade(autograder_root) | {"output_format": "text", "stdout_visibility": "hidden"}
    write_atomically(autograder_root / "results" / "results.json", json.dumps(result))
