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


@pytest.mark.parametrize(
    ("files", "students"),
    [
        ({"class/a/02_margin/x.ipynb": GOOD, "class/b/x.ipynb": GOOD}, {"a", "b"}),
        ({"a/02_margin/x.ipynb": GOOD}, {"a"}),
        ({"download/x.ipynb": GOOD}, {"download"}),
        ({"02_margin/02_margin.ipynb": GOOD}, {"download"}),
        ({"02_margin/a/x.ipynb": GOOD, "02_margin/b/x.ipynb": GOOD}, {"a", "b"}),
        ({"a_2027_1_x.ipynb": GOOD, "b_2027_1_x.ipynb": GOOD}, {"a_2027", "b_2027"}),
        ({f"hw_2_{n}_x.ipynb": GOOD for n in (7, 8, 9)}, {"hw_2_7_x", "hw_2_8_x", "hw_2_9_x"}),
        ({"a_2027_02_margin.ipynb": GOOD, "b.ipynb": GOOD}, {"a_2027_02_margin", "b"}),
        ({"a_1_2_x.ipynb": GOOD, "b.ipynb": GOOD, "c.ipynb": GOOD}, {"a_1_2_x", "b", "c"}),
        ({f"hw2/{name}.ipynb": GOOD for name in "abc"}, {"a", "b", "c"}),
        ({f"a/02_margin ({n}).ipynb": GOOD for n in "123"}, {"a"}),
        ({"a.ipynb": GOOD, "b.ipynb": GOOD, "data/tokyo.csv": "1"}, {"a", "b"}),
        (
            {"submissions/demo_one_LATE_11_22_hw_1_2_.ipynb": GOOD, "submissions/LATE_anon_Ab3x9_23_hw.ipynb": GOOD},
            {"11", "anon_Ab3x9"},
        ),
        ({"A_1_assignsubmission_file_/x.ipynb": GOOD, "A_2_assignsubmission_file_x.ipynb": GOOD}, {"1", "2"}),
    ],
)
def test_zip_layouts(course, files, students):
    svmlab("grade", write_zip(course / "download.zip", files), "--out", "out", cwd=course)
    assert {student for student, record in records(course / "out").items() if not lost(record)} == students


@pytest.mark.parametrize("encoding", ["utf-8", "cp932"])
def test_japanese_names_in_a_zip_that_does_not_say_its_encoding(course, encoding):
    name = "見本 花_5310_assignsubmission_file/課題.ipynb".encode(encoding)
    path = write_zip(course / "in.zip", {"x" * len(name): as_bytes(GOOD)})
    path.write_bytes(path.read_bytes().replace(b"x" * len(name), name))
    svmlab("grade", path, "--out", "out", cwd=course)
    assert records(course / "out")["5310"]["name"] == "見本 花"


@pytest.mark.parametrize(("path", "student"), [("solo.ipynb", "solo"), ("s01/02_margin/x.ipynb", "s01")])
def test_one_notebook(course, path, student):
    svmlab("grade", write(course / "in" / path, GOOD), "--out", "out", cwd=course)
    assert lost(records(course / "out")[student]) == []


def test_a_download_changes_no_other_lesson(course):
    svmlab(
        "grade",
        write_zip(course / "in.zip", {f"a_{n}_10_x.ipynb": WORSE for n in range(1, 6)}),
        "--out",
        "out",
        cwd=course,
    )
    before = records(course / "out")
    later = {f"a_{n}_20_y.ipynb": solved("04_metrics") for n in (1, 2, 3)} | {
        f"a_{n}_21_x.ipynb": GOOD for n in (1, 2, 3)
    }
    later |= {"a_4_22_x.ipynb": blank(), "a_5_23_02_margin_notes.pdf": "%PDF", "a_1_24_z.ipynb": blank("05_kernels")}
    later |= {"a_2_25_z.ipynb": solved("06_soft_margin")}
    output = svmlab("grade", write_zip(course / "in.zip", later), "--out", "out", cwd=course)
    assert "another download" in output and "untouched copy of 05_kernels" in output
    assert records(course / "out") == before and records(course / "out", "05_kernels") == {}
    assert sorted(records(course / "out", "04_metrics")) == ["1", "2", "3", "5"]
    # A lesson that one student did early is graded, but does not reach the gradebook unasked.
    sheet = write(course / "sheet.csv", "Student,ID,Lesson 4 (1),Lesson 6 (2)\nPoints Possible,,15,10\nA,2,,\n")
    svmlab("export", "canvas", "--results", "out", "--sheet", sheet, "--out", sheet, "--unmarked-as-zero", cwd=course)
    assert [read_csv(sheet)[1][column] for column in ("Lesson 4 (1)", "Lesson 6 (2)")] == ["11.00", ""]
    assert lost(records(course / "out", "06_soft_margin")["2"]) == []


def test_bad_invocations_get_a_message(course, tmp_path):
    (course / "empty").mkdir()
    assert "no submissions" in svmlab("grade", "empty", "--out", "out", cwd=course, code=2)
    assert "inside the submissions" in svmlab("grade", "empty", "--out", "empty/out", cwd=course, code=2)
    assert "not a whole zip" in svmlab("grade", write(course / "x.zip", "no"), "--out", "out", cwd=course, code=2)
    assert "svmlab init" in svmlab("grade", ".", "--out", "../out", cwd=tmp_path, code=2)
    assert "Nothing was changed" in svmlab("init", ".", cwd=course, code=2)
