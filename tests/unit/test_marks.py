"""Marks, overrides, adjustments and their merging."""

import itertools
import json
import shutil
from pathlib import Path

import msgspec
import pytest
from helpers import LESSON, code_cell, read_csv, write
from quick_term import FIRST, FULL, QuickTerm, work

from autograder.classroom.ledger.entries import Entries, RubricEdit, answer_digest, now


@pytest.fixture
def term(tmp_path):
    term = QuickTerm(tmp_path, [LESSON])
    term.hand_in(work(text="Because."), roster="ID,Name\ns,Ana\nt,Bo\n")
    return term


def file_of(term, name, *marks):
    return write(term.root / name, msgspec.json.encode(Entries(marks=list(marks))))


def format_1(fraction=0.5, key=f"s/{LESSON}/{FIRST}", **misspelt):
    mark = misspelt or {"fraction": fraction, "comment": "Fine.", "answer": answer_digest("Because.")}
    return {"format": 1, "marks": {key: mark}}


def test_a_mark_on_a_changed_answer_is_offered_again_and_does_not_count(term):
    term.mark(1)
    term.hand_in(work(text="Other words."))
    with term.opened() as opened:
        answer = opened.record("s", LESSON).written[0]
    assert (answer.status, answer.earlier_mark.fraction, answer.earlier_answer) == ("waiting", 1, "Because.")
    term.mark(1)
    assert term.totals()["s"] == FULL + 2


def test_changing_a_rubric_item_rescores_whoever_got_it(term):
    with term.opened() as opened:
        item = opened.rubric(LESSON, FIRST)[0]
    term.mark(0, ticks=[item])
    assert term.totals()["s"] == FULL + 2 * item.share
    edit = RubricEdit(id="e", at=now(), lesson=LESSON, item=FIRST, rubric_item=msgspec.structs.replace(item, share=0.1))
    term.add(rubric_edits=[edit])
    assert term.totals()["s"] == FULL + 0.2


@pytest.mark.parametrize("order", list(itertools.permutations(range(3)))[::2])
def test_imports_give_one_outcome_in_any_order_and_any_number_of_times(term, order):
    first = term.new_mark(0, by="A")
    corrected = msgspec.structs.replace(term.new_mark(0.5, by="A"), replaces=[first.id])
    files = [file_of(term, f"{n}.json", mark) for n, mark in enumerate([first, corrected, term.new_mark(1, by="B")])]
    for position in order * 2:
        term.do("import", files[position])
    [question] = term.questions()
    assert [str(choice.text) for choice in question.choices] == ["A gave 1.", "B gave 2."]
    term.do("decide", question.id, "1")
    assert term.do("import", *files).count(": 0 new entries") == 3
    assert term.totals()["s"] == FULL + 1


def test_markers_who_agree_raise_no_question_and_both_comments_stay(term):
    term.add(marks=[term.new_mark(1, comment="Good."), term.new_mark(1, comment="Clear.")])
    assert term.kinds() == [] and term.record()["written"][0]["mark"]["comment"] == "Good.\n\nClear."


def test_a_marks_file_that_is_copied_in_is_merged_and_removes_nothing(term):
    term.override("bonus", 1)
    write(term.out / "marks.json", format_1())
    assert "1 new entry" in term.do("decide")
    assert term.totals()["s"] == FULL + 1 + 1
    assert len(json.loads((term.out / "marks.json").read_bytes())["marks"]) == 2


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (format_1(20), "from 0 to 1"),
        (format_1(-1), "from 0 to 1"),
        (format_1(fractoin=1, comment="", answer=""), "fractoin"),
        ({"format": 1, "makrs": {}}, "makrs"),
        ({"format": 2, "makrs": []}, "makrs"),
        (format_1(key="nonsense"), "student/lesson/item"),
        ({"format": 3}, "newer svmlab"),
        ("{", "cannot be read"),
        ("<!doctype html>", "is a web page"),
    ],
)
def test_a_bad_marks_file_is_refused_and_left_as_it_is(term, content, complaint):
    path = write(term.out / "marks.json", content)
    before = path.read_bytes()
    assert complaint in term.override("bonus", 1, code=2)
    assert path.read_bytes() == before and term.totals()["s"] == "waiting"


def test_a_mark_for_nothing_here_is_named_and_kept(term):
    assert "matches no student or item" in term.do(
        "import", write(term.root / "m.json", format_1(key=f"u/{LESSON}/{FIRST}"))
    )
    term.hand_in(work(text="Because."), "u")
    assert term.totals()["u"] == FULL + 1


def test_marks_json_alone_restores_every_mark_and_decision(term):
    term.mark(0.5)
    term.override("adjustment", -1)
    term.hand_in(work(0, "Because."))
    term.do("decide", "lower-resubmission", "latest")
    before, saved = term.totals(), (term.out / "marks.json").read_bytes()
    shutil.rmtree(term.out)
    write(term.out / "marks.json", saved)
    for download in ("download1", "download2"):
        term.grade(term.root / download, "--roster", "roster.csv")
    assert term.totals() == before == {"s": FULL - 2, "t": "missing"}


def test_last_years_marks_do_not_count_for_this_years_student(term):
    term.mark(1)
    term.override("bonus", 2)
    term.out.rename(term.root / "last year")
    term.hand_in(work(text="No idea."))
    term.do("import", term.root / "last year" / "marks.json")
    assert term.totals() == {"s": "waiting"} and term.record()["total"] == FULL


@pytest.mark.parametrize(("choice", "score"), [("drop", FULL), ("keep", FULL - 1)])
def test_an_override_does_not_silently_cap_a_fixed_helper(term, choice, score):
    def with_helper(source):
        made = work(note="v2")
        made["cells"].append(code_cell(f"{source}  # helps distance"))
        return made

    term.hand_in(with_helper("SCALE = 2"), "t")
    term.override("distance", 1, "t")
    term.hand_in(with_helper("SCALE = 1"), "t")
    assert term.kinds() == ["outdated-override"] and term.totals()["t"] == "waiting"
    term.do("decide", "outdated-override", choice)
    assert term.totals()["t"] == score


def test_an_override_outlasts_changes_elsewhere_and_a_markers_comment(term):
    term.override("distance", 1)
    term.override(FIRST, 2)
    term.mark(None, comment="Noted.")
    changed = work(text="Because.")
    changed["cells"].append(code_cell("print(1)"))
    term.hand_in(changed)
    assert term.totals()["s"] == FULL - 1 + 2


def test_withdrawing_an_override_brings_back_the_mark_and_then_the_wait(term):
    term.mark(0.5)
    term.override(FIRST, 2)
    term.override(FIRST, 1.5)
    term.override(FIRST, None)
    assert term.totals()["s"] == FULL + 1
    term.override(FIRST, None)
    assert term.totals()["s"] == "waiting"
    assert "nothing to withdraw" in term.override(FIRST, None, code=2)


def test_a_bonus_an_adjustment_and_a_score_without_a_file_reach_the_tables(term):
    term.mark(1)
    term.override("bonus", 3)
    term.override("adjustment", -0.5)
    term.override("total", 9, "Bo")
    assert term.totals() == {"s": FULL + 2 + 2.5, "t": 9}
    assert [row["total"] for row in read_csv(term.out / "term.csv")] == ["16.5", "9"]
    term.override("total", None, "t")
    assert term.totals()["t"] == "missing" and not (term.out / "results" / "t").exists()


def test_a_file_that_comes_after_a_score_without_one_is_asked_about(term):
    term.override("total", 9, "t")
    term.hand_in(work(), "t")
    assert term.kinds() == ["outdated-override"]


@pytest.mark.parametrize(("item", "score"), [("distance", 3), ("distance", -1), ("total", 17), ("bonus", "nan")])
def test_an_impossible_score_is_refused(term, item, score):
    assert "not a possible score" in term.override(item, score, code=2)


def test_a_table_that_is_open_in_excel_loses_nothing(term, monkeypatch):
    replace = Path.replace

    def as_on_windows(path, target):
        if target.name == "grades.csv":
            raise PermissionError(13, "Access is denied", str(path), 5, str(target))
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    assert "grades.csv could not be written. Close it" in term.override(FIRST, 2, code=2)
    assert read_csv(term.out / "term.csv")[0]["total"] == "14"
    monkeypatch.undo()
    term.do("decide")
    assert term.totals()["s"] == 14


def test_one_change_rewrites_only_its_own_pages(term):
    term.hand_in(work(), "t")
    page = term.out / "feedback" / "t" / f"{LESSON}.html"
    page.write_text("as it was")
    term.override("bonus", 1)
    assert page.read_text() == "as it was"


def test_a_damaged_or_missing_ledger_gets_a_sentence(term):
    write(term.out / "ledger.db", "not a database" * 100)
    assert "is damaged" in term.do("decide", code=2)
    (term.out / "ledger.db").unlink()
    assert "has no ledger.db" in term.do("decide", code=2)
