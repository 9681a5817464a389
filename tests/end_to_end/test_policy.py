"""Regrades, points, overrides and lateness."""

import sqlite3
from contextlib import closing

import pytest
from helpers import (
    LESSON,
    SQUARED_NORM,
    configure,
    exercise,
    grade,
    notebook,
    questions,
    read_csv,
    records,
    svmlab,
    write,
)


def override(course, *arguments, **how):
    return svmlab("override", "s", LESSON, *arguments, "--results", "out", cwd=course, **how)


def test_only_what_changed_is_graded_again_and_moves_are_explained(course):
    grade(course, {"a": notebook(distance=SQUARED_NORM), "b": notebook()})
    rerun = notebook()
    rerun["cells"][-1]["outputs"] = [{"output_type": "stream", "text": "new"}]
    _, output = grade(course, {"a": notebook(), "b": rerun})
    assert "Graded 1 submission; 1 unchanged" in output
    assert "the answers changed (distance 0 to 2)" in output
    with (course / "solutions" / LESSON / "checks.py").open("a") as checks:
        checks.write("EXERCISES[2].criteria.append(Criterion('Short.', 0, lambda got: len(got) < 9))\n")
    _, output = grade(course, {})
    assert "Graded 2 submissions" in output and "the checks or the seed changed (distance 2 to 0)" in output


def test_reweighting_and_voiding_need_no_regrade(course):
    before = grade(course, {"s": notebook(predict="")})[0]["s"]
    configure(course, f'[lessons.{LESSON}]\npoints = {{ distance = 7 }}\nvoid = ["predict"]')
    graded, output = grade(course, {})
    assert "Graded 0 submissions" in output and "the points changed" in output
    assert graded["s"]["score"] == graded["s"]["max_score"] == before["score"] + 5
    assert read_csv(course / "out" / "grades.csv")[0]["predict"] == "void"


def test_marks_and_overrides_survive_and_are_flagged_when_the_answer_changes(course):
    first, second = questions()
    grade(course, {"s": notebook(distance=SQUARED_NORM, written="Because.")})
    assert read_csv(course / "out" / "grades.csv")[0]["total"] == "waiting"
    assert "--reason" in override(course, "distance", 1, code=2)
    assert "not a possible score" in override(course, "distance", 9, "--reason", "x", code=2)
    override(course, "distance", 1, "--reason", "Right idea.")
    override(course, first, 1.5, "--reason", "Good.")
    override(course, second, 2, "--reason", "Good.")
    graded, output = grade(course, {"s": notebook(distance=SQUARED_NORM, written="Other words.")}, "--seed", 3)
    assert exercise(graded["s"])["score"] == 1
    assert graded["s"]["total"] == graded["s"]["max_total"] - 1.5
    assert f"{first} has changed since it was marked" in output and "distance has changed" not in output
    assert "Right idea." in (course / "out" / "feedback" / "s" / f"{LESSON}.html").read_text()
    override(course, "distance", "--clear")
    assert exercise(records(course / "out")["s"])["score"] == 0


def test_withdrawing_an_override_brings_back_the_mark_from_formgrader(course):
    question = questions()[0]
    grade(course, {"s": notebook(written="Because.")})
    svmlab("export", "nbgrader", "--results", "out", cwd=course)
    with closing(sqlite3.connect(course / "gradebook.db")) as database, database:
        for table, change in ("grade", "manual_score = 1"), ("comment", "manual_comment = 'Good.'"):
            database.execute(
                f"UPDATE {table} SET {change} WHERE cell_id IN (SELECT id FROM base_cell WHERE name = ?)", [question]
            )
    override(course, question, 2, "--reason", "Appeal.")
    override(course, question, 1.5, "--reason", "Second appeal.")
    override(course, question, "--clear")
    answer = records(course / "out")["s"]["written"][0]
    assert (answer["score"], answer["mark"]["comment"]) == (1, "Good.")


def test_late_penalties_follow_the_settings_without_a_regrade(course):
    stamps = {
        "on time": "2027-04-20 14:59:00.5 UTC",
        "a second late": "2027-04-20 23:59:01 JST",
        "two days": "2027-04-22T08:00:00+0900",
        "extended": "2027-04-22 08:00:00",
        "far too late": "2028-04-22 08:00:00 UTC",
        "ambiguous": "2027-04-22 08:00:00 CST",
    }
    for student, stamp in stamps.items():
        write(course / "in" / student / LESSON / "timestamp.txt", stamp)
    policy = f"""
        timezone = "Asia/Tokyo"
        late_percent_per_day = 10
        [lessons.{LESSON}]
        extensions = {{ extended = 2, typo = 1 }}
        due = """
    configure(course, policy + "2027-04-20 23:59:00")
    graded, output = grade(course, dict.fromkeys([*stamps, "no time"], notebook()))
    tenth, earned = graded["on time"]["max_total"] / 10, graded["on time"]["score"]
    penalties = {student: earned - record["total"] for student, record in graded.items()}
    assert penalties == pytest.approx(
        dict.fromkeys(graded, 0) | {"a second late": tenth, "two days": 2 * tenth, "far too late": earned}
    )
    assert "No late penalty for 2: the download carries no time" in output
    assert "timestamp.txt was not used" in output and "typo 02_margin" in output
    configure(course, policy + '"22 April 2027"')
    graded, output = grade(course, {})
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
        ("[libraries]\nallowed = ['sympy']", "leaves out numpy"),
        ("late = = 3", "line 1"),
    ],
)
def test_bad_settings_are_named(course, settings, complaint):
    configure(course, settings)
    assert complaint in grade(course, {"s": notebook()}, code=2)[1]
