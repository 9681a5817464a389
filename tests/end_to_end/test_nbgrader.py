"""The notebooks are real nbgrader notebooks."""

import json
import sqlite3
from contextlib import closing

from helpers import (
    LESSON,
    SQUARED_NORM,
    configure,
    grade,
    lost,
    notebook,
    questions,
    read_csv,
    records,
    run,
    svmlab,
    write,
    write_class,
)


def query(course, sql):
    with closing(sqlite3.connect(course / "gradebook.db")) as database, database:
        return database.execute(sql).fetchall()


def test_stock_nbgrader_passes_and_fails_the_same_exercises(course):
    released = course / "assignments" / LESSON / f"{LESSON}.ipynb"
    ours = json.loads(released.read_bytes())["cells"]
    run("nbgrader", "generate_assignment", LESSON, "--force", cwd=course)
    assert [path.name for path in released.parent.iterdir()] == [released.name]
    assert [cell["source"] for cell in json.loads(released.read_bytes())["cells"]] == [cell["source"] for cell in ours]

    warns = "def decision_function(X, w, b):\n    np.ones(1) / 0\n    return X @ w + b"
    mistaken = notebook(
        distance=SQUARED_NORM,
        margin="def margin(X, y, w, b):\n    raise NotImplementedError()",
        decision_function=warns,
    )
    write_class(course / "submitted", {"s": mistaken})
    run("nbgrader", "autograde", LESSON, cwd=course)
    svmlab("grade", "submitted", "--out", "out", cwd=course)
    failed = query(
        course,
        "SELECT name FROM grade JOIN base_cell ON cell_id = base_cell.id WHERE auto_score = 0 AND name LIKE 'check_%'",
    )
    assert (
        sorted(name.removeprefix("check_") for (name,) in failed)
        == lost(records(course / "out")["s"])
        == ["distance", "margin"]
    )


def test_gradebook_has_penalties_and_a_mark_on_a_changed_answer_is_flagged(course):
    configure(course, f"late_percent_per_day = 25\n[lessons.{LESSON}]\ndue = 2027-01-01T00:00:00Z")
    write(course / "in" / "s" / LESSON / "timestamp.txt", "2027-01-01 10:00:00 UTC")
    grade(course, {"s": notebook(written="First try.")})
    svmlab("export", "nbgrader", "--results", "out", cwd=course)
    grade(course, {"s": notebook(written="Second try.")})
    # formgrader still shows the first try.
    query(course, "UPDATE grade SET manual_score = 1 WHERE auto_score IS NULL")
    graded, output = grade(course, {})
    assert f"{questions()[0]} has changed since it was marked" in output
    run("nbgrader", "export", cwd=course)
    [row] = read_csv(course / "grades.csv")
    assert float(row["score"]) == graded["s"]["total"] == graded["s"]["score"] + 2 - graded["s"]["max_total"] / 4


def test_two_results_folders_keep_their_own_marks(course):
    for section in ("a", "b"):
        svmlab(
            "grade",
            write_class(course / f"in_{section}", {"s": notebook(written=section)}),
            "--out",
            section,
            cwd=course,
        )
    for section, score in (("a", 1), ("b", 2)):
        svmlab("export", "nbgrader", "--results", section, cwd=course)
        query(course, f"UPDATE grade SET manual_score = {score} WHERE auto_score IS NULL AND manual_score IS NULL")
    for section, score in (("a", 1), ("b", 2)):
        svmlab("grade", f"in_{section}", "--out", section, cwd=course)
        assert {answer["score"] for answer in records(course / section)["s"]["written"]} == {score}
