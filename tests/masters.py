"""Edits a course's lessons as an author would."""

import json
import shutil
from contextlib import contextmanager

from helpers import cell_id, code_cell, write

ROLES = {
    "answer": {"solution": True},
    "test": {"grade": True, "locked": True},
    "written": {"solution": True, "grade": True},
    "task": {"task": True, "locked": True},
}


def master_cell(source, name, role=None, *, markdown=False, **fields):
    cell = {"cell_type": "markdown", "source": source, "metadata": {}} if markdown else code_cell(source)
    if role:
        flags = dict.fromkeys(["grade", "solution", "locked", "task"], False)
        cell["metadata"]["nbgrader"] = flags | ROLES[role] | {"grade_id": name, "schema_version": 3} | fields
    return cell | {"id": name}


def exercise_cells(name, source, points):
    return [
        master_cell(source, name, "answer"),
        master_cell(f'lesson.check("{name}")', f"check_{name}", "test", points=points),
    ]


def read_notebook(path):
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
    return notebook


def master_of(course, lesson):
    return course / "solutions" / lesson / f"{lesson}.ipynb"


@contextmanager
def editing(course, lesson):
    """The master's cells."""
    notebook = read_notebook(master_of(course, lesson))
    yield notebook["cells"]
    master_of(course, lesson).write_text(json.dumps(notebook), encoding="utf-8")


def append(path, text):
    with path.open("a", encoding="utf-8") as file:
        file.write(f"\n\n{text}")


def answered(course, lesson, **answers):
    """The student version in assignments/, with these answer cells filled in."""
    notebook = read_notebook(course / "assignments" / lesson / f"{lesson}.ipynb")
    for cell in notebook["cells"]:
        cell["source"] = answers.get(cell_id(cell), cell["source"])
    return notebook


def keep_only(course, *lessons):
    """So that a command on the whole course is quick."""
    for folder in [*course.glob("solutions/*/"), *course.glob("assignments/*/")]:
        if folder.name not in lessons:
            shutil.rmtree(folder)
    return course


def small_course(folder, lesson="small"):
    """A course of just the lesson that `svmlab new-lesson` writes."""
    from autograder.authoring.new_lesson import write_lesson
    from autograder.course.folder import Course

    write(folder / "svmlab.toml", "")
    write_lesson(Course(folder), lesson)
    return folder
