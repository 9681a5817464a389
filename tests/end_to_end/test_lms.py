"""From the LMS's zip to its filled sheet. All people here are made up."""

import csv

import openpyxl
import pytest
from helpers import LESSON, SQUARED_NORM, notebook, read_csv, records, svmlab, write, write_zip

from autograder.classroom.collect.roster import match_roster, read_roster
from autograder.common.errors import UserError

CANVAS_SHEET = """\
Student,ID,SIS User ID,Section,Quiz 1 (77),Lesson 2: The margin (123),Current Score
    Points Possible,,,,5.00,100.00,(read only)
"Sample, Ana",4102,00017,A,4.00,,80
"Sample, Ana",4103,00018,A,,,
"Demo, Bo",4104,00019,B,1.5,EX,
"Absent, Cy",4105,00020,B,,12.00,
"""
MOODLE_SHEET = """\ufeff\
ID,フルネーム,ステータス,評点,最大評点,最終更新日時 (評定),フィードバックコメント\r
参加者5310,見本 花,提出済み,,"10,00",-,"一行目\n二行目"\r
参加者5311,見本 花,提出済み,,"10,00",-,\r
参加者5312,架空 太郎,未提出,,"10,00",-,\r
"""


def cells(path, delimiter=","):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


def export(course, lms, sheet, *options, **how):
    write(course / "sheet.csv", sheet)
    return svmlab(
        "export", lms, "--results", "out", "--sheet", "sheet.csv", "--out", "filled.csv", *options, cwd=course, **how
    )


@pytest.fixture(scope="module")
def canvas(new_course):
    course = new_course()
    download = {
        "sampleana_4102_889120_lesson-1.ipynb": notebook(written="Because."),
        "sampleana_LATE_4103_889121_02_margin.ipynb": notebook(distance=SQUARED_NORM),
        "demobo_4104_889122_x.ipynb": notebook(),
        "dropped_4199_text.html": "<p>Sorry</p>",
    }
    roster = write(course / "roster.csv", CANVAS_SHEET)
    return course, svmlab(
        "grade", write_zip(course / "in.zip", download), "--out", "out", "--roster", roster, cwd=course
    )


def test_canvas_class_with_a_roster(canvas):
    course, output = canvas
    assert {s: r["name"] for s, r in records(course / "out").items() if s < "4104"} == dict.fromkeys(
        ["4102", "4103"], "Sample, Ana"
    )
    assert "4105 Absent, Cy" in output and "Marked late in the download, which carries no time" in output
    assert [row["student"] for row in read_csv(course / "out" / "grades.csv") if row["status"] == "missing"] == ["4105"]


def test_export_stops_while_answers_wait(canvas):
    course, _ = canvas
    (course / "filled.csv").unlink(missing_ok=True)
    assert "4102 Sample, Ana 02_margin" in export(course, "canvas", CANVAS_SHEET, code=2)
    assert not (course / "filled.csv").exists()


@pytest.mark.parametrize("separator", [",", ";"])
def test_canvas_sheet_is_filled_and_nothing_else_changes(canvas, separator):
    course, _ = canvas
    output = export(course, "canvas", CANVAS_SHEET.replace(",", separator), "--unmarked-as-zero")
    expected = cells(course / "sheet.csv", separator)
    expected[2][5], expected[3][5] = "75.00", "62.50"
    assert cells(course / "filled.csv", separator) == expected
    assert "4199" in output.partition("not in the sheet")[2] and "4105" in output.partition("without a result")[2]


def test_canvas_column_is_never_guessed(canvas):
    course, _ = canvas
    unnamed = CANVAS_SHEET.replace("Lesson 2: The margin", "Homework")
    assert "--column" in export(course, "canvas", unnamed, "--unmarked-as-zero", code=2)
    assert "--column" in export(course, "canvas", CANVAS_SHEET.replace("Lesson 2: The margin", "Hard margin"), code=2)
    assert "--column" in export(course, "canvas", unnamed.replace("Quiz 1", "Lesson 2 quiz"), code=2)
    export(course, "canvas", unnamed, "--unmarked-as-zero", "--column", "homework")
    assert cells(course / "filled.csv")[2][4:6] == ["4.00", "75.00"]


def test_japanese_moodle_class(course):
    download = {
        "見本 花_5310_assignsubmission_file/課題.ipynb": notebook(),
        "見本 花_5311_assignsubmission_file_/課題.ipynb": notebook(distance=SQUARED_NORM),
    }
    svmlab("grade", write_zip(course / "in.zip", download), "--out", "out", cwd=course)
    assert (course / "out" / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert [row["name"] for row in read_csv(course / "out" / "grades.csv")] == ["見本 花"] * 2
    svmlab("override", "5310", LESSON, "distance", 0.5, "--reason", "確認", "--results", "out", cwd=course)
    assert "5312 架空 太郎" in export(course, "moodle", MOODLE_SHEET)
    expected = cells(course / "sheet.csv")
    expected[1][3], expected[2][3] = "6,56", "6,25"
    assert cells(course / "filled.csv") == expected
    german = 'ID,Vollständiger Name,Bewertung,Bestwertung\nTeilnehmer/in5311,X,,"20,00"\n'
    export(course, "moodle", german)
    assert cells(course / "filled.csv")[1][2] == "12,50"
    from_canvas = "Student,ID,Section,Quiz (1)\nX,5311,A,7.00\n"
    assert "no Grade and Maximum Grade" in export(course, "moodle", from_canvas, code=2)
    assert "No student" in export(course, "moodle", MOODLE_SHEET.replace("531", "999"), code=2)


@pytest.mark.parametrize(
    "content",
    [
        "id,name\n017,見本 花\n18,José Demo\n".encode(),
        "Class list 2027\n\nSTUDENT ID;Full Name\r\n\r\n017; 見本 花 \r\n18;José Demo\r\n;\r\n".encode("utf-8-sig"),
        "学籍番号\t姓\t名\n017\t見本\t花\n18\tJosé\tDemo\n".encode("utf-16"),
        "sep=;\nname;student\n見本 花;017\nJosé Demo;18".encode(),
    ],
)
def test_rosters_as_people_save_them(tmp_path, content):
    roster = read_roster(write(tmp_path / "roster.csv", content))
    assert [(entry.ids, entry.name) for entry in roster] == [(["017"], "見本 花"), (["18"], "José Demo")]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("見本 花", "cp932"),
        ("José Müller", "cp1252"),
        ("髙﨑 ｻﾝﾌﾟﾙ", "cp932"),
        ("Jürgen Müller", "cp1252"),
        ("Nuë Tüvü-Tiçdîmé", "utf-8"),
    ],
)
def test_roster_encodings(tmp_path, name, encoding):
    assert read_roster(write(tmp_path / "roster.csv", f"ID,Name\r\n1,{name}\r\n".encode(encoding)))[0].name == name


def test_a_participant_id_that_equals_a_student_number_does_not_rename_anyone(tmp_path):
    roster = read_roster(
        write(tmp_path / "roster.csv", "学籍番号,氏名（漢字）\n102,架空 太郎\n103,見本 花\n104,例 一\n")
    )
    assert match_roster(roster, {"102": "見本 花", "7": "架空　太郎", "104": "reihajime"}) == {
        "102": 1,
        "7": 0,
        "104": 2,
    }


def test_xlsx_roster(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in (["名簿"], [], [None, "学籍番号", "氏名"], [None, 4102, "見本 花"]):
        sheet.append(row)
    book.save(tmp_path / "roster.xlsx")
    assert [(entry.ids, entry.name) for entry in read_roster(tmp_path / "roster.xlsx")] == [(["4102"], "見本 花")]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("a,b\n1,2", "no header row"),
        ("id,name\n1,A\n1,B", "given to both"),
        ("", "empty"),
        ("id,name\n1,Demo, Bo", "row 2"),
    ],
)
def test_ambiguous_rosters_are_refused(tmp_path, content, complaint):
    with pytest.raises(UserError, match=complaint):
        read_roster(write(tmp_path / "roster.csv", content))
