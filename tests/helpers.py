"""Drives the real command on notebooks made from the course."""

import copy
import csv
import json
import os
import re
import subprocess
import sys
import sysconfig
import zipfile
from functools import cache
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

REPOSITORY = Path(__file__).parents[1]
SCRIPTS = Path(sysconfig.get_path("scripts"))
SVMLAB = str(SCRIPTS / "svmlab")
LESSON = "02_margin"
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith(("GITHUB_", "SVMLAB_"))} | {
    "PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"
}

# Model-written, and unlike the reference on purpose.
RIGHT = {
    "decision_function": "def decision_function(X, w, b):\n    return np.dot(X, w) + b",
    "predict": "def predict(X, w, b):\n    return [1 if row @ w + b >= 0 else -1 for row in X]",
    "distance": "def distance(X, w, b):\n    return abs(X @ w + b) / np.sqrt(w @ w)",
    "margin": "def margin(X, y, w, b):\n    return min(y * (X @ w + b)) / np.sqrt(w @ w)",
    "canonical_form": "def canonical_form(X, y, w, b):\n    k = min(y * (X @ w + b))\n    return w / k, b / k",
}
DISTANCE = RIGHT["distance"]
SQUARED_NORM = "def distance(X, w, b):\n    return abs(X @ w + b) / (w @ w)"

# Runs a command as if the kernel had no Landlock.
WITHOUT_LANDLOCK = [
    sys.executable,
    "-c",
    "import errno, os, sys, pyseccomp as s\n"
    "rules = s.SyscallFilter(s.ALLOW); rules.add_rule(s.ERRNO(errno.ENOSYS), 444); rules.load()\n"
    "os.execvp(sys.argv[1], sys.argv[1:])",
]


def python_with_only(requirements, code):
    """A command that runs the code as if pip had installed nothing else."""
    installed, waiting = set(), list(requirements)
    while waiting:
        requirement = Requirement(waiting.pop())
        name = canonicalize_name(requirement.name)
        if name not in installed and (not requirement.marker or requirement.marker.evaluate({"extra": ""})):
            installed.add(name)
            waiting += metadata.requires(name) or []
    absent = [
        module
        for module, owners in metadata.packages_distributions().items()
        if not (installed | {"svmlab"}).intersection(map(canonicalize_name, owners))
    ]
    return [sys.executable, "-c", f"import sys; sys.modules.update(dict.fromkeys({absent})); {code}"]


def run(*command, cwd, code=0, env=None):
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=ENVIRONMENT | (env or {}),
        capture_output=True,
        encoding="utf-8",
        timeout=900,
    )
    output = done.stdout + done.stderr
    assert done.returncode == code, output
    return output


def svmlab(*arguments, cwd, code=0, env=None, prefix=()):
    output = run(*prefix, SVMLAB, *arguments, cwd=cwd, code=code, env=env)
    assert "Traceback (most recent call last)" not in output
    return output


@cache
def _read(folder, lesson):
    return json.loads((REPOSITORY / folder / lesson / f"{lesson}.ipynb").read_bytes())


def blank(lesson=LESSON):
    notebook = copy.deepcopy(_read("assignments", lesson))
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
    return notebook


def cell_id(cell):
    return cell["metadata"].get("nbgrader", {}).get("grade_id")


def position(notebook, name):
    return [cell_id(cell) for cell in notebook["cells"]].index(name)


def questions(lesson=LESSON):
    return [cell_id(c) for c in blank(lesson)["cells"] if c["cell_type"] == "markdown" and cell_id(c)]


def code_cell(source):
    return {"cell_type": "code", "source": source, "metadata": {}, "outputs": [], "execution_count": None}


def notebook(*, before=(), after=(), written=None, **answers):
    """Lesson 2, right except where `answers` says otherwise, with cells added around the exercises."""
    made = blank()
    sources = RIGHT | answers | (dict.fromkeys(questions(), written) if written else {})
    for cell in made["cells"]:
        cell["source"] = sources.get(cell_id(cell), cell["source"])
    start = position(made, "setup") + 1
    made["cells"][start:start] = map(code_cell, before)
    made["cells"] += map(code_cell, after)
    return made


def solved(lesson):
    """Any lesson, with the reference's answers."""
    master = {cell_id(cell): "".join(cell["source"]) for cell in _read("solutions", lesson)["cells"]}
    made = blank(lesson)
    for cell in made["cells"]:
        if cell["metadata"].get("nbgrader", {}).get("solution"):
            cell["source"] = re.sub(r".*(BEGIN|END) SOLUTION.*\n?", "", master[cell_id(cell)])
    return made


def as_bytes(content):
    return (
        content
        if isinstance(content, bytes)
        else (content if isinstance(content, str) else json.dumps(content)).encode()
    )


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(as_bytes(content))
    return path


def write_zip(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return path


def write_class(folder, students, lesson=LESSON):
    for student, content in students.items():
        write(folder / student / lesson / f"{lesson}.ipynb", content)
    return folder


def records(out, lesson=LESSON):
    loaded = (json.loads(path.read_bytes()) for path in out.glob(f"results/*/{lesson}.json"))
    return {record["student"]: record for record in loaded}


def grade(course, students, *options, **how):
    output = svmlab("grade", write_class(course / "in", students), "--out", "out", *options, cwd=course, **how)
    return records(course / "out"), output


def exercise(record, name="distance"):
    return next(result for result in record["exercises"] if result["name"] == name)


def lost(record):
    """The exercises that did not get full marks."""
    return [r["name"] for r in record["exercises"] if r["score"] != r["max_score"] or r["status"] != "passed"]


def read_csv(path, **dialect):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, **dialect))


def snapshot(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def configure(course, text):
    (course / "svmlab.toml").write_text(text, encoding="utf-8")
