"""Whose each file is. All people here are made up."""

import re
import unicodedata
import zipfile
from datetime import UTC, datetime

import pytest
from handing_in import collected, three_ways
from helpers import LESSON, RIGHT, SQUARED_NORM, as_bytes, blank, code_cell, notebook, solved, write, write_zip

from autograder.classroom.collect.roster import RosterEntry
from autograder.common.errors import UserError

GOOD, WORSE = as_bytes(notebook()), as_bytes(notebook(distance=SQUARED_NORM))
FOREIGN = {"cells": [code_cell("import numpy as np"), code_cell("def predict(theta, X):\n    return X @ theta > 0")]}


def who(source, **options):
    submissions, _ = collected(source, **options)
    return sorted("/".join(filter(None, [s.student.section, s.student.id])) for s in submissions if s.versions)


def good(paths):
    return dict.fromkeys(paths.split("|"), GOOD)


@pytest.mark.parametrize(
    ("paths", "students"),
    [
        ("class/a/02_margin/x.ipynb|class/b/x.ipynb", "a|b"),
        ("a/02_margin/x.ipynb", "a"),
        ("a/handout/assignments/02_margin/02_margin.ipynb", "a"),
        ("a/old/02_margin.ipynb|a/final/02_margin.ipynb", "a"),
        ("a/02_margin (1).ipynb|a/02_margin (2).ipynb|a/Copy of 02_margin.ipynb", "a"),
        ("02_margin/02_margin.ipynb", "download"),
        ("02_margin/a/x.ipynb|02_margin/b/x.ipynb", "a|b"),
        ("a/x.ipynb|02_margin/02_margin.ipynb", "a"),
        ("A_1_assignsubmission_file/x.ipynb|loose.ipynb", "1"),
        ("A_1_assignsubmission_file_x.ipynb|loose.ipynb", "1"),
        ("a/02_margin - corrected.ipynb", "a"),
        ("hw2/02_margin - Ana.ipynb", "Ana"),
        ("term/hw2/a/x.ipynb|term/hw2/b/x.ipynb", "a|b"),
        ("hw2/a.ipynb|hw2/b.ipynb|hw2/c.ipynb", "a|b|c"),
        ("a.ipynb|b.ipynb|data/tokyo.csv", "a|b"),
        ("secA/ana/02_margin/x.ipynb|secA/bo/x.ipynb|secB/cy/x.ipynb", "secA/ana|secA/bo|secB/cy"),
        ("hw2/Section 1/ana.ipynb|hw2/Section 2/ana.ipynb", "Section 1/ana|Section 2/ana"),
        ("1組/見本/x.ipynb|2組/架空/x.ipynb", "1組/見本|2組/架空"),
        ("secA/02_margin/ana.ipynb|secA/02_margin/bo.ipynb", "secA/ana|secA/bo"),
        ("secA/x_11_21_a.ipynb|secB/y_12_22_a.ipynb", "secA/11|secB/12"),
        ("hw2/02_margin - Ana Sample.ipynb|hw2/02_margin - Bo Demo.ipynb", "Ana Sample|Bo Demo"),
        ("a_2027_1_x.ipynb|b_2027_1_x.ipynb", "a_2027|b_2027"),
        ("hw_2_7_x.ipynb|hw_2_8_x.ipynb|hw_2_9_x.ipynb", "hw_2_7_x|hw_2_8_x|hw_2_9_x"),
        ("a_2027_02_margin.ipynb|b.ipynb", "a_2027_02_margin|b"),
        ("a_1_2_x.ipynb|b.ipynb|c.ipynb", "a_1_2_x|b|c"),
        ("submissions/demo_one_LATE_11_22_hw_1_2_.ipynb|submissions/LATE_anon_Ab3x9_23_hw.ipynb", "11|anon_Ab3x9"),
        ("team_1_4101_991_x.ipynb", "4101"),
        ("team_1_4101_991_x.ipynb|team_2_4102_992_x.ipynb|ana_4103_993_2_margin.ipynb", "4101|4102|4103"),
        ("ana_41_991_2027_hw.ipynb|bo_42_992_2027_hw.ipynb", "41|42"),
        ("room_101_4101_88991_x.ipynb|bo_4102_88992_x.ipynb", "4101|4102"),
        ("A_1_assignsubmission_file_/x.ipynb|A_2_assignsubmission_file_x.ipynb", "1|2"),
        ("monday/A_1_assignsubmission_file/x.ipynb|friday/B_2_assignsubmission_file/x.ipynb", "1|2"),
        ("HW 2_s01_attempt_2027-04-13-21-00-05_x.ipynb|HW 2_s02_attempt_2027-04-13-21-00-06_x.ipynb", "s01|s02"),
    ],
)
def test_a_folder_and_its_zip_give_the_same_students(tmp_path, paths, students):
    for source in three_ways(tmp_path, good(paths)):
        assert who(source) == students.split("|")


@pytest.mark.parametrize(
    ("paths", "students"),
    [
        (
            "morning/ana/02_margin/x.ipynb|morning/bo/x.ipynb|evening/cy/x.ipynb|evening/di/x.ipynb",
            "evening/cy|evening/di|morning/ana|morning/bo",
        ),
        ("A/ana.ipynb|A/bo.ipynb|B/cy.ipynb|B/di.ipynb", "A/ana|A/bo|B/cy|B/di"),
        ("hw2/ana.ipynb|hw2/bo.ipynb", "ana|bo"),
        ("hw2/02_margin_s01.ipynb|hw2/02_margin_s02.ipynb", "s01|s02"),
        ("A/hw - Ana.ipynb|A/hw - Bo.ipynb|B/hw - Cy.ipynb|B/hw - Di.ipynb", "A/Ana|A/Bo|B/Cy|B/Di"),
        ("A/02_margin/1.ipynb|A/02_margin/2.ipynb|B/02_margin/3.ipynb|B/02_margin/4.ipynb", "A/1|A/2|B/3|B/4"),
    ],
)
def test_a_layout_that_would_merge_people_is_refused_with_a_pattern_that_works(tmp_path, paths, students):
    for source in three_ways(tmp_path, good(paths)):
        with pytest.raises(UserError, match="several people") as refusal:
            collected(source)
        pattern, as_one = re.findall('--pattern "(.*?)"', str(refusal.value))
        assert who(source, pattern=pattern) == students.split("|")
        assert len(who(source, pattern=as_one)) <= 2


def test_a_zip_of_a_class_inside_the_folder_is_refused(tmp_path):
    write_zip(tmp_path / "in" / "monday.zip", good("ana/x.ipynb|bo/x.ipynb"))
    with pytest.raises(UserError, match="Unpack"):
        collected(tmp_path / "in")


def test_one_folder_of_several_people_is_held_back_and_the_rest_graded(tmp_path):
    files = good("a/x.ipynb|b/x.ipynb|c/x.ipynb|late/ana/x.ipynb|late/bo/x.ipynb")
    source = write_zip(tmp_path / "in.zip", files)
    roster = [RosterEntry(ids=[name]) for name in ("ana", "bo")]
    submissions, [held] = collected(source, roster=roster)
    assert [submission.student.id for submission in submissions] == ["a", "b", "c"]
    assert held.needs_a_look and "late/bo/x.ipynb" in str(held.reason)
    # Without a roster they could be one student's versions.
    assert [s.student.id for s in collected(source)[0] if s.doubt] == ["late"]


@pytest.mark.parametrize(
    ("pattern", "paths", "students"),
    [
        ("{section}/{student}/*", "hw/A/ana/02_margin/x.ipynb|hw/B/bo/x.ipynb", "A/ana|B/bo"),
        ("{section}/{student}/*", "A/ana/02_margin/x.ipynb|A/bo/02_margin/x.ipynb", "A/ana|A/bo"),
        ("{section}\\{student}\\*", "A/ana/x.ipynb", "A/ana"),
        ("{student}/*", "ana/work/x.ipynb", "ana"),
        ("* - {student}.ipynb", "A/x - Ana.ipynb|B/Copy of x - Copy - Bo-Yu.IPYNB", "Ana|Bo-Yu"),
        ("{student}_*", "s01_02_margin.ipynb|s01_02_margin_final.ipynb|s02_x.ipynb", "s01|s02"),
        ("manaba", "report/1027001@ana/x.ipynb|report/1027002@bo/x.ipynb|report/reportlist.xlsx", "1027001|1027002"),
        ("classroom", "x - Ana.ipynb|y - Bo.ipynb", "Ana|Bo"),
    ],
)
def test_patterns(tmp_path, pattern, paths, students):
    for source in three_ways(tmp_path, good(paths)):
        assert who(source, pattern=pattern) == students.split("|")


def test_a_pattern_that_cuts_two_ids_to_one_merges_nobody(tmp_path):
    files = good("hw_a_sato_attempt_2027-04-13-21-00-05_x.ipynb|hw_b_sato_attempt_2027-04-13-21-00-06_x.ipynb")
    source = write_zip(tmp_path / "in.zip", files)
    submissions, [held] = collected(source)
    assert submissions == [] and "Write out" in str(held.reason)
    assert who(source, pattern="hw_{student}_attempt_{time}*") == ["a_sato", "b_sato"]


@pytest.mark.parametrize(
    ("pattern", "complaint"),
    [("{section}/*", "must have"), ("{studnet}/*", "must have"), ("{student}@*/*", "fits none of the paths: a/x")],
)
def test_a_wrong_pattern_gets_a_sentence(tmp_path, pattern, complaint):
    with pytest.raises(UserError, match=complaint):
        collected(write_zip(tmp_path / "in.zip", good("a/x.ipynb")), pattern)


def test_blackboards_last_attempt_counts_with_its_own_time(tmp_path):
    first, last = (f"02_margin_s01_attempt_2027-04-{day}-21-00-05_x.ipynb" for day in (13, 15))
    [submission], _ = collected(write_zip(tmp_path / "in.zip", {first: GOOD, last: WORSE}), zone=UTC)
    assert list(submission.versions) == [last]
    assert submission.submitted_at == datetime(2027, 4, 15, 21, 0, 5, tzinfo=UTC)


def test_both_spellings_of_a_name_are_graded(tmp_path):
    files = {f"{unicodedata.normalize(form, 'José')}/x.ipynb": work for form, work in (("NFC", WORSE), ("NFD", GOOD))}
    [submission], _ = collected(write_zip(tmp_path / "in.zip", files))
    assert submission.student.id == "Jos\xe9" and len(submission.versions) == 2


def test_an_empty_folder_is_listed_in_a_zip_too(tmp_path):
    source = write_zip(tmp_path / "in.zip", {"a/": "", "a/x.ipynb": GOOD, zipfile.ZipInfo("b/"): ""})
    assert [(file.student, file.needs_a_look) for file in collected(source)[1]] == [("b", True)]


@pytest.mark.parametrize("encoding", ["utf-8", "cp932"])
def test_japanese_names_in_a_zip_that_does_not_say_its_encoding(tmp_path, encoding):
    name = "見本 花_5310_assignsubmission_file/課題.ipynb".encode(encoding)
    path = write_zip(tmp_path / "in.zip", {"x" * len(name): GOOD})
    path.write_bytes(path.read_bytes().replace(b"x" * len(name), name))
    assert collected(path)[0][0].student.name == "見本 花"


@pytest.mark.parametrize(
    ("path", "pattern", "student"),
    [
        ("solo.ipynb", None, "solo"),
        ("s01/02_margin/x.ipynb", None, "s01"),
        ("s01/02_margin.ipynb", None, "s01"),
        ("team_1_4101_991_x.ipynb", None, "4101"),
        ("A/ana/02_margin/x.ipynb", "{section}/{student}/*", "A/ana"),
    ],
)
def test_one_notebook(tmp_path, path, pattern, student):
    assert who(write(tmp_path / path, GOOD), pattern=pattern) == [student]


def test_a_folder_whose_name_disagrees_with_its_row_is_refused(tmp_path):
    source = write_zip(tmp_path / "in.zip", good("Group A_7_assignsubmission_file/x.ipynb"))
    seventh = RosterEntry(name="Bo Demo", participant="7")
    with pytest.raises(UserError, match="7 is Group A in the download but Bo Demo"):
        collected(source, roster=[seventh])
    assert who(source, roster=[seventh, RosterEntry(name="Ana", participant="8", group="Group A")]) == ["7"]


def test_a_notebook_from_another_course_is_flagged_or_left_out(tmp_path):
    [_, foreign], _ = collected(write_zip(tmp_path / "a.zip", {"a/x.ipynb": GOOD, "b/x.ipynb": FOREIGN}))
    assert "another course" in str(foreign.doubt)
    other = {"a_1_11_x.ipynb": solved("04_metrics"), "b_2_12_x.ipynb": FOREIGN}
    [_, foreign], _ = collected(write_zip(tmp_path / "b.zip", other))
    assert (foreign.lesson, foreign.versions) == ("04_metrics", {})


def test_a_scratch_notebook_beside_the_work_raises_no_question(tmp_path):
    files = {"a/02_margin/x.ipynb": GOOD, "a/02_margin/Untitled.ipynb": {"cells": [code_cell("1 + 1")]}}
    [submission], [scratch] = collected(write_zip(tmp_path / "in.zip", files))
    assert not (submission.notes or submission.doubt or scratch.needs_a_look)


def test_the_answers_alone_in_a_new_notebook_are_the_lesson(tmp_path):
    [submission], _ = collected(write(tmp_path / "a.ipynb", {"cells": [code_cell(code) for code in RIGHT.values()]}))
    assert (submission.lesson, submission.doubt) == (LESSON, "")


@pytest.mark.parametrize("path", ["{name}/x.ipynb", "{name}_{id}_1{id}_x.ipynb"])
@pytest.mark.parametrize("kept", [0, 3000])
def test_a_truncated_file_is_not_given_to_a_lesson_that_the_download_is_not_for(tmp_path, path, kept):
    files = {path.format(name=name, id=ord(name)): GOOD[: kept if name == "c" else None] for name in "abc"}
    source = write_zip(tmp_path / "in.zip", files)
    submissions, ungraded = collected(source, only=["01_scaling"])
    assert submissions == [] and [file.needs_a_look for file in ungraded] == [False, False, True]
    assert [(s.lesson, len(s.versions)) for s in collected(source)[0]] == [(LESSON, 1), (LESSON, 1), (LESSON, 0)]


def test_a_download_is_for_the_last_lesson_that_most_worked_on(tmp_path):
    files = {f"a_{n}_2{n}_y.ipynb": solved("04_metrics") for n in (1, 2)} | {"a_1_31_x.ipynb": GOOD}
    files |= {"a_2_32_x.ipynb": blank("05_kernels"), "a_3_33_02_margin_notes.pdf": "%PDF"}
    submissions, [idle] = collected(write_zip(tmp_path / "in.zip", files))
    assert [(s.student.id, s.lesson, s.came_with) for s in submissions] == [
        ("1", LESSON, "04_metrics"),
        *((student, "04_metrics", "") for student in "123"),
    ]
    assert "untouched copy of 05_kernels" in str(idle.reason)
