"""Rosters and worksheets as people save them. All people here are made up."""

from datetime import UTC, datetime

import openpyxl
import pytest
from helpers import write

from autograder.classroom import tables
from autograder.classroom.collect.roster import RosterEntry, read_roster
from autograder.classroom.collect.written_times import UnclearTime, read_times
from autograder.common.errors import UserError

EVENING = datetime(2027, 4, 13, 21, 0)


def roster(folder, content):
    return read_roster(write(folder / "roster.csv", content), UTC)


@pytest.mark.parametrize(
    "content",
    [
        "id,name\n017,見本 花\n18,José Demo\n".encode(),
        "Class list 2027\n\nSTUDENT ID;Full Name\r\n\r\n017; 見本 花 \r\n18;José Demo\r\n;\r\n".encode("utf-8-sig"),
        "学籍番号\t姓\t名\n017\t見本\t花\n18\tJosé\tDemo\n".encode("utf-16"),
        "sep=;\nname;student\n見本 花;017\nJosé Demo;18.0".encode(),
        "Matrikelnummer;Name;Vorname\n017;花;見本\n18;Demo;José\nStand vom 1. April;;".encode(),
        "Nombre,Apellido(s),Número de ID\n見本,花,017\nJosé,Demo,18".encode(),
    ],
)
def test_rosters_as_people_save_them(tmp_path, content):
    people = [(entry.ids, entry.number, entry.name) for entry in roster(tmp_path, content)]
    assert people == [(["017"], "017", "見本 花"), (["18"], "18", "José Demo")]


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
    assert roster(tmp_path, f"ID,Name\r\n1,{name}\r\n".encode(encoding))[0].name == name


def test_readings_and_sections(tmp_path):
    assert roster(tmp_path, "クラス,学籍番号,氏名（漢字）,氏名（カナ）\n1組,102,架空 太郎,カクウ タロウ\n") == [
        RosterEntry(ids=["102"], number="102", name="架空 太郎", reading="カクウ タロウ", section="1組")
    ]


def test_canvas_keeps_its_own_id_apart_from_the_student_number(tmp_path):
    sheet = 'Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7)\nPoints Possible,,,,,5\n"Sample, Ana",4102,017,as,A,'
    assert roster(tmp_path, sheet) == [
        RosterEntry(ids=["017", "as"], number="017", name="Sample, Ana", section="A", canvas_id="4102")
    ]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (
            "Identifier;Full name;ID number;Status;Group;Grade;Maximum Grade;Grade can be changed;"
            "Last modified (submission);Last modified (grade);Feedback comments",
            "Participant 771;Ana;017;Draft (not submitted);A;;100;Yes;Tuesday, 13 April 2027, 9:00 PM;-;",
        ),
        (
            "ID;Vollständiger Name;ID-Nummer;Status;Gruppe;Bewertung;Bestwertung;Bewertung kann geändert werden;"
            "Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung)",
            "Teilnehmer/in771;Ana;017;Entwurf (nicht abgegeben);A;;100,00;Ja;Dienstag, 13. April 2027, 21:00;-",
        ),
        (
            "ID;フルネーム;IDナンバー;ステータス;グループ;評点;最大評点;最終更新日時 (提出)",
            "参加者771;Ana;017;下書き (未提出);A;;10.000;2027年 04月 13日(火曜日) 21:00",
        ),
    ],
)
def test_worksheets_in_known_languages(tmp_path, header, row):
    expected = RosterEntry(["017"], "Ana", number="017", participant="771", group="A", is_draft=True)
    expected.submitted_at = EVENING.replace(tzinfo=UTC)
    assert roster(tmp_path, f"{header}\n{row}\n") == [expected]


def test_a_worksheet_in_an_unknown_language_is_read_by_its_order(tmp_path):
    sheet = """\
Tunniste,Koko nimi,Sähköposti,Tila,Arviointi,Maksimi,Voi muuttaa,Muokattu (palautus),Muokattu (arviointi),Palaute
Osallistuja 771,Ana,ana@example.org,Palautettu,,10,Kyllä,"tiistai, 13. huhtikuuta 2027, 21.00",-,
Osallistuja 772,Bo,bo@example.org,Ei palautusta,,10,Kyllä,-,-,
"""
    assert roster(tmp_path, sheet) == [
        RosterEntry(["ana@example.org"], "Ana", participant="771", submitted_at=EVENING.replace(tzinfo=UTC)),
        RosterEntry(["bo@example.org"], "Bo", participant="772"),
    ]


def test_ids_with_letters_do_not_make_a_worksheet(tmp_path):
    assert [entry.ids for entry in roster(tmp_path, "id,name,year,credits\ns01,A,2,4\ns02,B,2,4")] == [["s01"], ["s02"]]


@pytest.mark.parametrize(
    "text",
    [
        "Tuesday, April 13, 2027, 9:00\u202fPM",
        "mardi 13 avril 2027, 21:00",
        "martes, 13 de abril de 2027, 21:00",
        "terça-feira, 13 abr. 2027, 21:00",
        "вторник, 13 апреля 2027, 21:00",
        "2027. április 13., kedd, 21:00",
        "2027年04月13日 星期二 下午 09:00",
        "2027년 4월 13일 화요일 오후 9:00",
        "Dienstag, 13. April 2027 um 21:00 Uhr",
        "2027-04-13 21:00:00",
        "2027/4/13 21:00",
        "13.04.2027 21:00",
        "4/13/27 9:00 PM",
    ],
)
def test_times_in_any_language(text):
    assert read_times([text]) == {text: EVENING}


def test_midnight_and_noon():
    times = read_times([f"Tuesday, 13 April 2027, 12:05 {half}" for half in ("AM", "PM")])
    assert [time.hour for time in times.values()] == [0, 12]


def test_the_weekday_tells_two_languages_with_one_month_name_apart():
    times = read_times(["sobota, 13 listopad 2027, 21:00", "srijeda, 13. listopad 2027., 21:00"])
    assert [time.month for time in times.values()] == [11, 10]


def test_the_rest_of_the_column_says_whether_the_day_comes_first():
    assert read_times(["04/05/2027 21:00", "13/05/2027 21:00"])["04/05/2027 21:00"].month == 5
    with pytest.raises(UnclearTime):
        read_times(["04/05/2027 21:00"])


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("a,b\n1,2", "no header row"),
        ("id,name\n1,A\n1,B", "given to both"),
        ("", "empty"),
        ("Title\nid,name\n1,Demo, Bo", "row 3"),
        ("Identifier,Last modified (submission)\nParticipant 7,13 April", "Participant 7 is 13 April"),
    ],
)
def test_ambiguous_rosters_are_refused(tmp_path, content, complaint):
    with pytest.raises(UserError, match=complaint):
        roster(tmp_path, content)


def workbook(path, *formatted):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in (["名簿"], [], [None, "学籍番号", "氏名"], [None, 4102, "見本 花"]):
        sheet.append(row)
    for place in formatted:
        sheet[place].number_format = "0.0"
    book.save(path)
    return path


def test_a_workbook_is_read_however_far_its_formatting_reaches(tmp_path):
    [entry] = read_roster(workbook(tmp_path / "roster.xlsx", "XFD1048576"))
    assert (entry.ids, entry.name) == (["4102"], "見本 花")


def test_a_workbook_of_too_many_cells_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "MAX_WORKBOOK_CELLS", 20_000)
    with pytest.raises(UserError, match="limit of 20,000 cells"):
        read_roster(workbook(tmp_path / "roster.xlsx", "XFD10", "XFD11"))
