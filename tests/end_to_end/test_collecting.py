"""However the files arrive, each is graded or listed, and names stay text."""

import os
import stat
import zipfile

import pytest
from helpers import (
    LESSON,
    SQUARED_NORM,
    as_bytes,
    blank,
    lost,
    notebook,
    read_csv,
    records,
    snapshot,
    solved,
    svmlab,
    write,
    write_zip,
)

GOOD, WORSE = notebook(), notebook(distance=SQUARED_NORM)
NASTY = "=1+1<img src=x onerror=alert(1)>\x1b[2J\n::error::x"


@pytest.fixture(scope="module")
def messy(new_course):
    course = new_course()
    folder = course / "in"
    for path, content in {
        "no lesson folder/02_margin.ipynb": GOOD,
        "renamed/Copy of Untitled (1).IPYNB": GOOD,
        "suffix added/02_margin.ipynb.txt": GOOD,
        "nested/a/b/c/work.ipynb": GOOD,
        "wrong folder/01_scaling/01_scaling.ipynb": GOOD,
        "two versions/a.ipynb": WORSE,
        "two versions/b.ipynb": GOOD,
        "draft/a (draft).ipynb": notebook(written="TODO"),
        "draft/final.ipynb": notebook(written="My real answer."),
        "beside the folder/02_margin/02_margin.ipynb": blank(),
        "beside the folder/done.ipynb": GOOD,
        "improved later/02_margin/x.ipynb": WORSE,
        "improved later/04_metrics/x.ipynb": GOOD,
        "pasted together/x.ipynb": GOOD | {"cells": solved("04_metrics")["cells"] + GOOD["cells"]},
        "two lessons/a.ipynb": GOOD,
        "two lessons/b.ipynb": solved("04_metrics"),
        "clutter/02_margin/02_margin.ipynb": WORSE,
        "clutter/02_margin/.ipynb_checkpoints/02_margin-checkpoint.ipynb": GOOD,
        "clutter/__MACOSX/._02_margin.ipynb": b"\0\5",
        "clutter/02_margin/essay.pdf": b"%PDF",
        "only a checkpoint/.ipynb_checkpoints/x.ipynb": GOOD,
        "only a pdf/02_margin/answers.pdf": b"%PDF",
        "bad zip/02_margin/work.zip": b"PK\3\4 and no more",
        f"{NASTY}/{NASTY}.ipynb": notebook(
            written=NASTY, distance=f"def distance(*a):\n    raise ValueError({NASTY!r})"
        ),
        "佐藤 花/課題.ipynb": GOOD,
        "loose.ipynb": GOOD,
    }.items():
        write(folder / path, content)
    write_zip(folder / "zipped" / "work.zip", {"work\\02_margin.ipynb": GOOD, "__MACOSX/._x.ipynb": b"\0"})
    write_zip(folder / "escaping" / LESSON / "work.zip", {"../../../../escaped.ipynb": GOOD})
    write_zip(folder / "bomb" / LESSON / "work.zip", {"x.ipynb": bytes(300 * 2**20)})
    link = zipfile.ZipInfo("02_margin.ipynb")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    master = course / "solutions" / LESSON / f"{LESSON}.ipynb"
    write_zip(folder / "zipped link" / "work.zip", {link: str(master)})
    (folder / "link" / LESSON).mkdir(parents=True)
    (folder / "link" / LESSON / "x.ipynb").symlink_to(master)
    (folder / "linked folder").mkdir()
    (folder / "linked folder" / LESSON).symlink_to(master.parent)
    (folder / "empty folder").mkdir()
    (folder / "pipe").mkdir()
    os.mkfifo(folder / "pipe" / f"{LESSON}.ipynb")
    before = snapshot(folder)
    output = svmlab("grade", "in", "--out", "out", cwd=course)
    assert snapshot(folder) == before
    return course, records(course / "out"), output


@pytest.mark.parametrize(
    "student",
    [
        "no lesson folder",
        "renamed",
        "suffix added",
        "nested",
        "wrong folder",
        "two versions",
        "two lessons",
        "beside the folder",
        "pasted together",
        "zipped",
        "佐藤 花",
    ],
)
def test_notebook_is_found(messy, student):
    assert lost(messy[1][student]) == []


@pytest.mark.parametrize("student", ["two lessons", "pasted together"])
def test_each_lesson_of_a_student_gets_a_result(messy, student):
    assert lost(records(messy[0] / "out", "04_metrics")[student]) == []
    assert records(messy[0] / "out", "01_scaling") == {}


def test_several_versions_are_flagged(messy):
    assert messy[1]["two versions"]["file"] == "two versions/b.ipynb"
    assert "Of 2 notebooks" in messy[2]


def test_the_marker_sees_the_written_answers_of_every_version(messy):
    answer = messy[1]["draft"]["written"][0]["answer"]
    assert answer.startswith("My real answer.") and answer.endswith("TODO")


def test_a_copy_that_came_with_another_lesson_does_not_count(messy):
    assert lost(messy[1]["improved later"]) == ["distance"]
    assert "Also handed in: improved later/04_metrics/x.ipynb" in messy[2]


def test_checkpoints_are_not_graded(messy):
    assert lost(messy[1]["clutter"]) == ["distance"]


@pytest.mark.parametrize(
    ("student", "reason"),
    [
        ("only a pdf", "not a notebook"),
        ("bad zip", "not a whole zip"),
        ("escaping", "leads out of the archive"),
        ("bomb", "limit"),
        ("link", "links are not followed"),
        ("linked folder", "links are not followed"),
        ("zipped link", "links are not followed"),
        ("pipe", "not an ordinary file"),
    ],
)
def test_refused_file_gets_a_result_that_says_why(messy, student, reason):
    assert messy[1][student]["score"] == 0
    assert reason in messy[1][student]["notes"][0]
    assert not list(messy[0].parent.rglob("escaped.ipynb"))


@pytest.mark.parametrize("file", ["loose.ipynb", "essay.pdf", "only a checkpoint", "empty folder"])
def test_unmatched_file_is_listed(messy, file):
    assert file in messy[2].partition("Files not graded")[2]
    assert file in (messy[0] / "out" / "index.html").read_text()


def test_names_and_answers_stay_text(messy):
    course, _, output = messy
    assert "\x1b" not in output
    assert not any(line.lstrip().startswith("::") for line in output.splitlines())
    pages = list((course / "out").rglob("*.html"))
    assert sum("&lt;img src=x" in page.read_text() for page in pages) == 2
    assert not any("<img" in page.read_text() for page in pages)
    rows = read_csv(course / "out" / "grades.csv")
    assert any(row["student"].startswith("'=1+1") for row in rows)
    assert not any(value.startswith("=") for row in rows for value in row.values())


def test_a_refusals_pattern_grades_the_class(course):
    files = {f"{section}/{student}/x.ipynb": GOOD for section, student in ("Aa", "Ab", "Bc", "Bd")}
    arguments = "grade", write_zip(course / "in.zip", files), "--out", "out", "--jobs", 1
    assert '--pattern "{section}/{student}/*"' in svmlab(*arguments, cwd=course, code=2)
    svmlab(*arguments, "--pattern", "{section}/{student}/*", cwd=course)
    rows = read_csv(course / "out" / "grades.csv")
    assert [row["section"] + row["student"] for row in rows] == ["Aa", "Ab", "Bc", "Bd"]


def test_a_download_changes_no_other_lesson(course):
    def grade(files, *options):
        return svmlab("grade", write_zip(course / "in.zip", files), "--out", "out", *options, cwd=course)

    def totals(lesson):
        return {student: record["total"] for student, record in records(course / "out", lesson).items()}

    grade({f"a_{n}_1{n}_x.ipynb": WORSE for n in range(1, 5)})
    later = {f"a_{n}_2{n}_y.ipynb": solved("04_metrics") for n in (1, 2)}
    later |= {"a_1_31_x.ipynb": GOOD, "a_3_33_x.ipynb": blank(), "a_4_34_x.ipynb": as_bytes(GOOD)[:5000]}
    output = grade(later)
    assert "came in the download for 04_metrics" in output and "untouched copy of 02_margin" in output
    assert totals(LESSON) == dict.fromkeys("1234", 10)
    assert sorted(totals("04_metrics")) == ["1", "2", "4"]
    grade(later, "--lesson", LESSON)
    assert totals(LESSON) == dict.fromkeys("1234", 10) | {"1": 12}


def test_bad_invocations_get_a_message(course, tmp_path):
    (course / "empty").mkdir()
    assert "no submissions" in svmlab("grade", "empty", "--out", "out", cwd=course, code=2)
    assert "inside the submissions" in svmlab("grade", "empty", "--out", "empty/out", cwd=course, code=2)
    assert "not a whole zip" in svmlab("grade", write(course / "x.zip", "no"), "--out", "out", cwd=course, code=2)
    assert "svmlab init" in svmlab("grade", ".", "--out", "../out", cwd=tmp_path, code=2)
    assert "Nothing was changed" in svmlab("init", ".", cwd=course, code=2)
