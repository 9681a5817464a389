"""What must work on Windows and macOS too. Our workflow runs this file there, and `make test-windows` under Wine."""

import http.cookiejar
import json
import re
import subprocess
import sys
import tempfile
import urllib.request
import zipfile

import nbclient
import nbformat
import pytest
from helpers import (
    ENVIRONMENT,
    LESSON,
    REPOSITORY,
    SQUARED_NORM,
    SVMLAB,
    notebook,
    read_csv,
    records,
    run,
    svmlab,
    write,
    write_zip,
)

HANDOUTS_COMMAND = [sys.executable, "-c", "from autograder.selfcheck.command import main; main()"]
ENDLESS = "def distance(X, w, b):\n    while True:\n        pass"
WORKSHEET = """Identifier,Full name,ID number,Grade,Maximum Grade,Feedback comments
Participant 1,見本 一,s1,,100,
Participant 2,見本 二,s2,,100,
Participant 3,見本 三,s3,,100,
"""
GRADEBOOK = "Student,ID,02_margin (7)\nPoints Possible,,16\n見本 一,s1,\n見本 二,s2,\n見本 三,s3,\n"


@pytest.fixture(scope="module")
def taught(new_course):
    """A course with a handout, and three students graded from Moodle's download."""
    course = new_course()
    write(course / "svmlab.toml", "[limits]\ncpu_seconds = 1")
    svmlab("release", "--handout", "配布", "--lesson", LESSON, cwd=course)
    works = {
        "一_1": notebook(written="一行目。"),
        "二_2": notebook(distance=SQUARED_NORM),
        "三_3": notebook(distance=ENDLESS),
    }
    write_zip(course / "in.zip", {f"見本 {who}_assignsubmission_file/課題.ipynb": work for who, work in works.items()})
    write(course / "worksheet.csv", WORKSHEET)
    svmlab("grade", "in.zip", "--out", "成績", "--roster", "worksheet.csv", "--jobs", 2, "--unconfined", cwd=course)
    return course


def test_a_class_is_graded_and_an_endless_loop_costs_only_its_exercise(taught):
    scores = {student: record["score"] for student, record in records(taught / "成績").items()}
    assert scores == {"s1": 12, "s2": 10, "s3": 10}


def test_the_handouts_check_names_the_mistake_and_loses_no_character_in_a_pipe(taught):
    path = write(taught / "配布" / "assignments" / LESSON / "私の解答.ipynb", notebook(distance=SQUARED_NORM))
    output = run(*HANDOUTS_COMMAND, "check", path, cwd=taught / "配布", code=1, env={"PYTHONIOENCODING": "cp1252"})
    assert "squared-norm" in output and "‖w‖" in output and "私の解答" in output


def test_the_check_works_in_a_real_kernel(taught):
    path = write(taught / "配布" / "assignments" / LESSON / f"{LESSON}.ipynb", notebook(distance=SQUARED_NORM))
    loaded = nbformat.read(path, 4)
    nbclient.NotebookClient(loaded, resources={"metadata": {"path": str(path.parent)}}).execute()
    shown = json.dumps([cell.get("outputs") for cell in loaded.cells])
    assert "squared-norm" in shown and "image/png" in shown and "margin: passed" in shown


@pytest.mark.parametrize(
    ("lms", "sheet", "column"),
    [("moodle", WORKSHEET, "Grade"), ("canvas", GRADEBOOK, "02_margin (7)")],
    ids=["moodle", "canvas"],
)
def test_a_sheet_is_filled(taught, lms, sheet, column):
    options = ["--sheet", write(taught / f"{lms}.csv", sheet), "--out", f"{lms}-filled.csv", "--unmarked-as-zero"]
    svmlab("export", lms, "--results", "成績", *options, cwd=taught)
    grades = [float(row[column]) for row in read_csv(taught / f"{lms}-filled.csv")[-3:]]
    assert grades == {"moodle": [75, 62.5, 62.5], "canvas": [12, 10, 10]}[lms]


def test_feedback_is_zipped_under_moodles_names(taught):
    options = ["--sheet", "worksheet.csv", "--out", "filled.csv", "--feedback", "back.zip", "--unmarked-as-zero"]
    svmlab("export", "moodle", "--results", "成績", *options, cwd=taught)
    with zipfile.ZipFile(taught / "back.zip") as archive:
        assert sorted(name.partition("_assignsubmission_file")[0] for name in archive.namelist()) == sorted(
            ["見本 一_1", "見本 二_2", "見本 三_3"]
        )


def test_the_marking_page_is_served(taught, free_port):
    command = [SVMLAB, "mark", "--results", "成績", "--no-browser", "--port", str(free_port)]
    with subprocess.Popen(command, cwd=taught, env=ENVIRONMENT, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
            cookies = urllib.request.HTTPCookieProcessor(http.cookiejar.CookieJar())
            with urllib.request.build_opener(urllib.request.ProxyHandler({}), cookies).open(address) as page:
                assert "score_is_not_margin" in page.read().decode()
        finally:
            server.kill()


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows keeps an open file from being replaced")
def test_a_table_that_is_open_in_excel_loses_no_mark(taught):
    override = ["override", "s2", LESSON, "distance", 1, "--reason", "Nearly.", "--results", "成績"]
    with (taught / "成績" / "grades.csv").open():
        assert "grades.csv" in svmlab(*override, cwd=taught, code=2)
    svmlab("override", "s3", LESSON, "distance", 0, "--reason", "It never ends.", "--results", "成績", cwd=taught)
    assert [row["distance"] for row in read_csv(taught / "成績" / "grades.csv") if row["student"] == "s2"] == ["1"]


@pytest.mark.skipif(sys.platform == "linux", reason="test_demo.py covers Linux")
def test_the_demo_runs(tmp_path):
    assert "Report:" in svmlab("demo", cwd=tmp_path)


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has drives")
def test_results_may_be_on_another_drive_than_the_course(taught):
    if taught.drive == REPOSITORY.drive:
        pytest.skip("the temporary folder and the checkout are on one drive")
    with tempfile.TemporaryDirectory(dir=REPOSITORY) as out:
        svmlab("grade", "in.zip", "--out", out, "--unconfined", cwd=taught)
        assert "Wrote 3" in svmlab("export", "nbgrader", "--results", out, cwd=taught)
