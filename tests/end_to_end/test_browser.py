"""The class report and the feedback pages, in a real browser."""

import pytest
from helpers import LESSON, SQUARED_NORM, configure, grade, notebook, write
from playwright.sync_api import expect

ABSENT = 230
UNEXPLAINED = "def distance(X, w, b):\n    return np.sqrt(np.sum((X - w) ** 2, axis=1) + b**2)"
ROSTER = (
    "学籍番号,氏名,フリガナ,クラス\ns1,伊藤 健一,イトウ ケンイチ,月曜\ns2,見本 花,ミホン ハナ,木曜\ns10,Zoë <b>,,木曜\n"
)


@pytest.fixture(scope="module")
def out(new_course):
    course = new_course()
    configure(course, f'timezone = "UTC"\n[lessons.{LESSON}]\nvoid = ["margin"]\ndue = 2027-04-20\n')
    absent = "".join(f"x{n},欠席 {n},,月曜\n" for n in range(ABSENT))
    students = {f"s{n}": notebook(distance=SQUARED_NORM) for n in (1, 2, 10)}
    students |= {f"x{n}": notebook(distance=f"{UNEXPLAINED}  # {n}") for n in (0, 1)} | {"x2": notebook()}
    grade(course, students, "--roster", write(course / "roster.csv", ROSTER + absent), "--jobs", "1")
    return course / "out"


@pytest.fixture
def report(out, page):
    page.goto((out / "index.html").as_uri())
    return page


def shown_ids(report):
    return report.locator("#class tbody tr:visible td:nth-child(2)").all_inner_texts()


def test_the_report_counts_findings_sections_and_answers_that_fail_alike(report):
    text = report.inner_text("body")
    assert "3 students: distance, squared-norm" in text
    assert "2 students: distance" in text.partition("failing alike")[2]
    assert "margin not counted" in report.inner_text(".rates")
    assert f"月曜\t4\t{ABSENT - 3}" in text and "木曜\t2\t0" in text


def test_the_table_searches_sorts_and_survives_going_back(report):
    searches = {"伊藤健一": ["s1"], "いとう": ["s1"], "ﾐﾎﾝﾊﾅ": ["s2"], "zoe <b>": ["s10"], "欠席229": ["x229"]}
    for search, found in searches.items():
        report.fill("#search", search)
        assert shown_ids(report) == found
    report.fill("#search", "squared")
    report.click("#class th >> text=Id")
    assert shown_ids(report) == ["s1", "s2", "s10"]
    report.select_option("#section", "木曜")
    report.click("#class tbody a >> nth=0")
    assert "見本 花" in report.inner_text("body") and "伊藤" not in report.content()
    assert "penalty" not in report.inner_text("body")
    report.go_back()
    expect(report.locator("#class tbody tr:visible")).to_have_count(2)


def test_a_phone_shows_each_score_with_its_name(report):
    report.set_viewport_size({"width": 360, "height": 700})
    assert report.evaluate("document.documentElement.scrollWidth") <= 360
    row = report.locator("#class tbody tr", has_text="伊藤")
    row.scroll_into_view_if_needed()
    for cell in row.locator("td").all():
        expect(cell).to_be_in_viewport(ratio=0.9)


def test_printing_drops_nothing_and_says_that_a_search_is_active(report):
    missing = report.locator(".names li:visible")
    assert missing.count() == 12 and len(shown_ids(report)) == 200
    report.fill("#search", "欠席")
    report.emulate_media(media="print")
    assert missing.count() == ABSENT - 3 and len(shown_ids(report)) == ABSENT
    assert f"Only {ABSENT} of {ABSENT + 3} students" in report.inner_text("#class thead")
