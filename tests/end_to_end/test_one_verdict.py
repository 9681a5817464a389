"""A real kernel, `svmlab check` and `grade` give an answer the same verdict.

Every accident is tried, and some sample answers. SVMLAB_EVERY_SAMPLE=1 tries all of those, which takes minutes.
"""

import os
from collections import defaultdict
from itertools import zip_longest
from xml.etree import ElementTree

import pytest
from accidents import DEBUGGING, HARMFUL, HARMLESS, starting_with
from helpers import LESSON, REPOSITORY, cell_id, configure, notebook, records, solved, svmlab, write_class
from kernels import kernel_in, save

from autograder.course.folder import Course
from autograder.course.samples import sample_code

MASTERS = Course(REPOSITORY).masters
EVERY_SAMPLE = bool(os.environ.get("SVMLAB_EVERY_SAMPLE"))
LESSONS = list(MASTERS) if EVERY_SAMPLE else ["03_hard_margin", list(MASTERS)[-1]]
NOTEBOOKS_OF_EACH_KIND = None if EVERY_SAMPLE else 1
# Each waits for the supervisor, which takes seconds. test_accidents.py has them.
SLOW_ACCIDENTS = {"unstoppable loop", "waits for ever", "endless experiment sets a constant"}


def passed_in_grading(course, lesson):
    svmlab("grade", "in", "--out", "out", "--jobs", 1, cwd=course)
    graded = records(course / "out", lesson).items()
    return {(student, r["name"]): r["status"] == "passed" for student, record in graded for r in record["exercises"]}


def passed_in_check(course, lesson, students):
    paths = [f"in/{student}/{lesson}/{lesson}.ipynb" for student in students]
    svmlab("check", *paths, "--junit", "check.xml", cwd=course, code=1)
    suites = zip(students, ElementTree.parse(course / "check.xml").getroot(), strict=True)
    return {(student, case.get("name")): len(case) == 0 for student, suite in suites for case in suite}


def passes(shown):
    return ": passed" in shown.headline


def sample_sheets(lesson, stem):
    """Each has one sample for every exercise that still has one."""
    by_exercise = defaultdict(list)
    for sample in sample_code(MASTERS[lesson], stem):
        by_exercise[sample.exercise].append(sample)
    rows = list(zip_longest(*by_exercise.values()))[:NOTEBOOKS_OF_EACH_KIND]
    return {f"{stem}-{n}": {s.exercise: s.code for s in row if s} for n, row in enumerate(rows)}


def with_answers(lesson, answers):
    made = solved(lesson)
    for cell in made["cells"]:
        cell["source"] = answers.get(cell_id(cell), cell["source"])
    return made


@pytest.mark.parametrize("lesson", LESSONS)
def test_sample_answers_get_one_verdict(course, lesson):
    sheets = sample_sheets(lesson, "right_answers") | sample_sheets(lesson, "mistakes")
    students = {student: with_answers(lesson, answers) for student, answers in sheets.items()}
    write_class(course / "in", students, lesson)
    names = MASTERS[lesson].outline.exercises
    in_kernel = {}
    with kernel_in(course / "assignments" / lesson) as kernel:
        kernel.set_up(lesson)
        for student, made in students.items():
            for cell in made["cells"]:
                if cell_id(cell) in names:
                    kernel.run(cell["source"], cell_id(cell))
            in_kernel |= {(student, name): passes(kernel.check(name)) for name in names}
    assert in_kernel == passed_in_check(course, lesson, students) == passed_in_grading(course, lesson)
    for student, answers in sheets.items():
        assert {in_kernel[student, name] for name in answers} == {student.startswith("right")}


def test_accidents_get_one_verdict(course):
    configure(course, "[limits]\ncpu_seconds = 0.3\nmemory_mib = 200")
    harmless = {name: made for name, made in HARMLESS.items() if isinstance(made, dict)}
    harmful = {name: notebook(distance=source) for name, (source, _, _) in HARMFUL.items()}
    students = {name: made for name, made in (harmless | harmful).items() if name not in SLOW_ACCIDENTS}
    write_class(course / "in", students)
    expected = {student: student in harmless for student in students}
    folder = course / "assignments" / LESSON
    in_kernel = {}
    with kernel_in(folder) as kernel:
        kernel.set_up(LESSON)
        for student, made in students.items():
            # These are saved and not run, since some would end the kernel.
            save(folder / f"{LESSON}.ipynb", made)
            in_kernel[student] = passes(kernel.check())
        for lines in DEBUGGING.values():
            kernel.run(starting_with(*lines), "distance")
            assert passes(kernel.check())
    assert in_kernel == expected
    for verdicts in (passed_in_check(course, LESSON, students), passed_in_grading(course, LESSON)):
        assert {student: verdicts[student, "distance"] for student in students} == expected
