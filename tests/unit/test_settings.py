"""Points, due dates and bad settings."""

import pytest
from helpers import LESSON, configure, notebook, read_csv, records, write, write_class
from quick_term import QuickTerm


@pytest.fixture
def term(tmp_path):
    return QuickTerm(tmp_path, [LESSON])


def grade(term, students):
    output = term.grade(write_class(term.root / "in", students))
    return records(term.out), output


def test_reweighting_and_voiding_need_no_regrade(term):
    before = grade(term, {"s": notebook(predict="")})[0]["s"]
    configure(term.root, f'[lessons.{LESSON}]\npoints = {{ distance = 7 }}\nvoid = ["predict"]')
    graded, output = grade(term, {})
    assert "Graded 0 submissions" in output and "the points changed" in output
    assert graded["s"]["score"] == graded["s"]["max_score"] == before["score"] + 5
    assert read_csv(term.root / "out" / "grades.csv")[0]["predict"] == "void"


def test_late_penalties_follow_the_settings_without_a_regrade(term):
    stamps = {
        "on time": "2027-04-20 14:59:00.5 UTC",
        "a second late": "2027-04-20 23:59:01 JST",
        "two days": "2027-04-22T08:00:00+0900",
        "extended": "2027-04-22 08:00:00",
        "far too late": "2028-04-22 08:00:00 UTC",
        "ambiguous": "2027-04-22 08:00:00 CST",
    }
    for student, stamp in stamps.items():
        write(term.root / "in" / student / LESSON / "timestamp.txt", stamp)
    policy = f"""
        timezone = "Asia/Tokyo"
        late_percent_per_day = 10
        [lessons.{LESSON}]
        extensions = {{ extended = 2, typo = 1 }}
        due = """
    configure(term.root, policy + "2027-04-20 23:59:00")
    graded, output = grade(term, dict.fromkeys([*stamps, "no time"], notebook()))
    tenth, earned = graded["on time"]["max_total"] / 10, graded["on time"]["score"]
    penalties = {student: earned - record["total"] for student, record in graded.items()}
    assert penalties == pytest.approx(
        dict.fromkeys(graded, 0) | {"a second late": tenth, "two days": 2 * tenth, "far too late": earned}
    )
    assert "No late penalty for 2: the download carries no time" in output
    assert "timestamp.txt was not used" in output and "typo 02_margin" in output
    configure(term.root, policy + '"22 April 2027"')
    graded, output = grade(term, {})
    assert "Graded 0 submissions" in output and "the late penalty went from" in output
    assert graded["two days"]["total"] == earned


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ("[limits]\ncpu = 3", "unknown field `cpu`"),
        ("[limits]\ncpu_seconds = -1", "limits.cpu_seconds"),
        ("timezone = 'JST+9'", "Asia/Tokyo"),
        ("[lessons.02_margins]", "is none of"),
        (f"[lessons.{LESSON}]\nvoid = ['distanse']", "has no 'distanse'"),
        (f"[lessons.{LESSON}]\ndue = 2027-04-20 23:59:00", "no time zone"),
        (f"[lessons.{LESSON}]\ndue = '04/05/2027 10:00+09:00'", "year first"),
        (f"[lessons.{LESSON}]\ndue = '2027-04'", "the month and the day"),
        (f"[lessons.{LESSON}]\nsections = {{ A = 'soon' }}", "sections.A"),
        (f"[lessons.{LESSON}]\ndue = 2027-04-20T10:00:00Z\nextensions = {{ s = '20270421' }}", "from 0 to 1000 days"),
        ("late = = 3", "line 1"),
    ],
)
def test_bad_settings_are_named(term, settings, complaint):
    configure(term.root, settings)
    assert complaint in term.hand_in(notebook(), code=2)
