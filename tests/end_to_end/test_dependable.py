"""The same grades, however the run is made and whatever interrupts it."""

import os
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing

import psutil
import pytest
from helpers import (
    DISTANCE,
    ENVIRONMENT,
    LESSON,
    SQUARED_NORM,
    exercise,
    grade,
    notebook,
    records,
    snapshot,
    svmlab,
    write_class,
)

from autograder.course.folder import Course

NOISY = "def distance(X, w, b):\n    return np.random.default_rng().random(len(X)) + np.random.rand() + hash('a') % 9"
SLOW = "import time\n" + DISTANCE.replace("\n", "\n    time.sleep(0.003)\n")
ANSWERS = [SQUARED_NORM, NOISY, *[SLOW] * 8]
STUDENTS = {f"学生{n:02}": notebook(distance=f"{answer}\n# {n}") for n, answer in enumerate(ANSWERS)}
COMMAND = ["svmlab", "grade", "in", "--out"]


def outputs(out):
    return {
        path: data
        for path, data in snapshot(out).items()
        if path.name not in (".lock", "ledger.db") and path.suffix != ".partial"
    }


@pytest.fixture(scope="module")
def graded_class(new_course):
    course = new_course()
    write_class(course / "in", STUDENTS)
    svmlab(*COMMAND[1:], "expected", "--jobs", 1, cwd=course)
    return course, outputs(course / "expected")


def start(course, out):
    return subprocess.Popen(
        [*COMMAND, out], cwd=course, env=ENVIRONMENT, stderr=subprocess.PIPE, start_new_session=True
    )


def test_jobs_and_locale_change_nothing(graded_class):
    course, expected = graded_class
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "TZ": "Pacific/Auckland"}
    svmlab(*COMMAND[1:], "other", "--jobs", 3, cwd=course, env=ascii_locale)
    assert outputs(course / "other") == expected


@pytest.mark.parametrize("how", ["ctrl-c", "kill"])
def test_an_interrupted_run_is_finished_by_the_next(graded_class, how):
    course, expected = graded_class
    with start(course, how) as process:
        while not list((course / how).glob("results/*/*.json")):
            assert process.poll() is None
            time.sleep(0.005)
        children = psutil.Process(process.pid).children(recursive=True)
        if how == "kill":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGINT)
        assert b"Traceback" not in process.communicate()[1]
    assert 0 < len(records(course / how)) < len(STUDENTS)
    assert "; 0 unchanged" not in svmlab(*COMMAND[1:], how, cwd=course)
    assert outputs(course / how) == expected
    assert [child for child in children if child.is_running() and child.status() != psutil.STATUS_ZOMBIE] == []


def test_a_full_disk_is_reported_and_the_next_run_finishes(graded_class):
    course, expected = graded_class
    (course / "small").mkdir()
    script = """
        mount -t tmpfs -o size=200k none small || exit 77
        svmlab grade in --out small; echo "exit $?"
        mount -o remount,size=20m small && svmlab grade in --out small && cp -r small recovered
    """
    done = subprocess.run(
        ["unshare", "-rm", "sh", "-c", script], cwd=course, env=ENVIRONMENT, capture_output=True, text=True
    )
    if done.returncode == 77 or done.stderr.startswith("unshare"):
        pytest.skip("needs user namespaces")
    assert "exit 2" in done.stdout and "No space left" in done.stderr and "Traceback" not in done.stderr
    assert outputs(course / "recovered") == expected


def test_two_runs_on_one_folder(graded_class):
    course, expected = graded_class
    with start(course, "shared") as first, start(course, "shared") as second:
        assert first.wait() == second.wait() == 0
    assert outputs(course / "shared") == expected


def test_a_damaged_record_is_written_again_and_a_newer_ledger_is_refused(graded_class):
    course, expected = graded_class
    shutil.copytree(course / "expected", course / "damaged")
    path = course / "damaged" / "results" / "学生00" / f"{LESSON}.json"
    path.write_text("{")
    assert "Graded 0 submissions" in svmlab(*COMMAND[1:], "damaged", cwd=course)
    assert outputs(course / "damaged") == expected
    with closing(sqlite3.connect(course / "damaged" / "ledger.db")) as ledger:
        ledger.execute("PRAGMA user_version = 3")
    assert "newer svmlab" in svmlab(*COMMAND[1:], "damaged", cwd=course, code=2)


def test_the_seed_is_secret_and_only_it_decides_the_cases(graded_class, course):
    first, _ = graded_class
    seed = (first / ".svmlab/seed").read_text().strip()
    assert Course(course).secret_seed() != seed
    assert (first / ".svmlab/.gitignore").read_text() == "*\n"
    assert not any(seed.encode() in data for data in snapshot(first / "expected").values())
    elsewhere = grade(course, {"s": notebook()}, "--seed", seed)[0]["s"]
    assert elsewhere["made_from"]["checks"] == records(first / "expected")["学生00"]["made_from"]["checks"]


def test_the_graders_own_fault_is_not_charged(course):
    checks = course / "solutions" / LESSON / "checks.py"
    checks.write_text(
        checks.read_text() + "\nEXERCISES[2].criteria.append(Criterion('Broken.', 0, lambda got: 1 / 0))\n"
    )
    graded, output = grade(course, {"s": notebook()}, code=1)
    assert exercise(graded["s"])["status"] == "grader_error"
    assert graded["s"]["score"] == graded["s"]["max_score"] > 0
    assert "distance could not be graded" in output and graded["s"]["status"] == "waiting"


@pytest.mark.parametrize("name", ["seed", "cases/*/distance-*"])
def test_a_damaged_private_file_gets_a_sentence(graded_class, tmp_path, name):
    course = shutil.copytree(graded_class[0], tmp_path / "course")
    next((course / ".svmlab").glob(name)).write_bytes(b"\xff\x00")
    assert "is damaged" in svmlab(*COMMAND[1:], "expected", cwd=course, code=2)
