"""No grade that may be wrong is exported in silence."""

import json

import pytest
from helpers import LESSON, blank, solved, write
from quick_term import FULL, QuickTerm, work

SHEET = f"Student,ID,{LESSON} (7)\nPoints Possible,,16\nAna,41,\nBo,42,\n"
TRUNCATED = json.dumps(work())[:9000]
CLASS = {"ana_41_1_a.ipynb": work(), "bo_42_2_a.ipynb": work(0)}


@pytest.fixture
def term(tmp_path):
    return QuickTerm(tmp_path)


def export(term, code=0):
    return term.do("export", "canvas", "--sheet", write(term.root / "sheet.csv", SHEET), "--out", "up.csv", code=code)


def test_a_notebook_that_is_nobodys_stops_the_export_of_its_lesson(term):
    term.grade(CLASS | {"Bo's final.ipynb": work()})
    assert "Bo's final.ipynb was not graded" in export(term, code=2)
    term.do("decide", "file", "accept")
    assert "was not graded" not in export(term)


def test_a_stray_notebook_is_asked_about_again_in_another_lesson(term):
    term.grade({"ana_41_1_a.ipynb": solved("01_scaling"), "bo_42_2_a.ipynb": solved("01_scaling"), "x.ipynb": "{}"})
    term.grade(CLASS)
    assert "x.ipynb" not in export(term)
    term.do("decide", "file", "accept")
    term.grade(CLASS | {"x.ipynb": "{}"})
    assert "x.ipynb" in export(term, code=2)


def test_the_export_names_a_resubmission_that_could_not_be_read(term):
    term.grade(CLASS)
    term.grade(CLASS | {"bo_42_2_a.ipynb": TRUNCATED})
    assert "Their earlier work counts" in export(term)


@pytest.mark.parametrize("readable", [blank(), work(0)], ids=["untouched", "started"])
def test_the_export_names_a_damaged_notebook_beside_one_that_was_graded(term, readable):
    term.grade(CLASS | {"bo_42_2_a.ipynb": readable, "bo_42_3_final.ipynb": TRUNCATED})
    assert "bo_42_3_final.ipynb could not be graded" in export(term)


@pytest.mark.parametrize(("handed_in", "code"), [("2027-04-20", 0), ("2027-04-21", 2)])
def test_an_extension_for_nobody_stops_the_export_if_someone_is_late(term, handed_in, code):
    times = f"due = 2027-04-20\nsubmitted = {{ 42 = {handed_in} 10:00:00 }}\nextensions = {{ 24 = 2 }}"
    term.configure(f"[lessons.{LESSON}]\n{times}")
    term.grade(CLASS)
    assert "give a time to 24" in export(term, code)


def test_the_right_command_closes_the_questions_of_a_wrong_one(term):
    lesson_1 = {f"{name}/a.ipynb": solved("01_scaling") for name in "abc"}
    download = term.download(lesson_1 | {"a/b.ipynb": work(), "b/b.ipynb": work(), "c/b.ipynb": TRUNCATED})
    term.grade(download, "--lesson", "01_scaling")
    term.grade(download, "--lesson", LESSON)
    assert term.kinds() == ["unreadable"]


def test_a_download_without_the_named_lesson_is_said_to_be_so(term):
    assert "Nothing here is a student's work on 01_scaling" in term.grade(CLASS, "--lesson", "01_scaling", code=2)


def test_a_scratch_cell_does_not_make_finished_work_late(term):
    term.configure(f"[lessons.{LESSON}]\ndue = 2027-04-20")
    notebook = work()
    term.hand_in(notebook, time="2027-04-20 10:00")
    notebook["cells"].append({"cell_type": "code", "metadata": {}, "source": "print(1)"})
    term.hand_in(notebook, time="2027-04-27 10:00")
    assert term.totals() == {"s": FULL} and term.kinds() == []


def test_a_lost_ledger_is_made_again_with_its_marks(term):
    download = term.download({"s/a.ipynb": work(text="Because.")})
    term.grade(download)
    term.mark(1)
    (term.out / "ledger.db").unlink()
    assert "no student" not in term.grade(download)
    assert term.totals() == {"s": FULL + 2}
