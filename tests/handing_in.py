"""Reads what was handed in, without grading it."""

from functools import cache

from helpers import REPOSITORY, as_bytes, write, write_zip

from autograder.classroom.collect.submissions import find_students, read_students
from autograder.course.folder import Course
from autograder.course.notebook import read_cells
from autograder.course.student_cells import separate_work


@cache
def outlines():
    return {name: master.outline for name, master in Course(REPOSITORY).masters.items()}


def work_in(notebook, outline):
    return separate_work(read_cells(as_bytes(notebook)), outline)


def collected(source, pattern=None, roster=(), only=(), zone=None):
    students, nobodys = find_students(source, outlines(), pattern, roster)
    submissions, ungraded = read_students(students, outlines(), only, roster, zone)
    return submissions, nobodys + ungraded


def three_ways(folder, files):
    """The files in a folder, in a zip, and in a zip of their folder."""
    for path, content in files.items():
        write(folder / "download" / path, content)
    return [
        folder / "download",
        write_zip(folder / "flat" / "download.zip", files),
        write_zip(folder / "download.zip", {f"download/{path}": content for path, content in files.items()}),
    ]


def markdown_cell(source, **more):
    return {"cell_type": "markdown", "source": source, "metadata": {}, **more}


def without_metadata(notebook):
    return {"cells": [{key: cell[key] for key in cell.keys() - {"id", "metadata"}} for cell in notebook["cells"]]}
