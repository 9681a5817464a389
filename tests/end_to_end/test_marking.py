"""The live marking page, in a real browser."""

import base64
import io
import json
import re
import shutil
import socket

import pytest
from helpers import (
    LESSON,
    SQUARED_NORM,
    code_cell,
    configure,
    exercise,
    grade,
    notebook,
    questions,
    records,
    svmlab,
    write,
)
from marking_page import HOSTILE, Marker, serving
from PIL import Image
from playwright.sync_api import expect

FIRST = questions()[0]


def noise():
    file = io.BytesIO()
    Image.effect_noise((200, 200), 90).save(file, "PNG")
    return base64.b64encode(file.getvalue()).decode()


@pytest.fixture(scope="module")
def graded(new_course):
    course = new_course()
    answers = {
        "ana": r"Divide by the *norm*, $\frac{1}{\|w\|}$.",
        "ben": "No idea.",
        "cho": "No idea.",
        "dev": f"![](data:image/png;base64,{noise()})\n\nAfter the photo.",
        "eve": f"Hostile {HOSTILE}",
    }
    students = {student: notebook(written=text) for student, text in answers.items()}
    grade(course, students | {"fay": notebook(distance=SQUARED_NORM)}, "--jobs", "1")
    return course


@pytest.fixture
def course(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "course")


def first_scores(course):
    """None for an answer that waits."""
    answers = {student: record["written"][0] for student, record in records(course / "out").items()}
    return {student: None if a["status"] == "waiting" else a["score"] for student, a in answers.items()}


def feedback(course, student):
    return (course / "out" / "feedback" / student / f"{LESSON}.html").read_text("utf-8")


def edit_master(course, change):
    path = course / "solutions" / LESSON / f"{LESSON}.ipynb"
    master = json.loads(path.read_bytes())
    for cell in master["cells"]:
        if cell["id"] == FIRST:
            cell["source"] = change("".join(cell["source"]))
    write(path, master)


def test_answers_are_drawn_safely_without_names_and_only_for_the_token(course, page, free_port):
    with serving(course, free_port) as (_, address):
        bare = address.partition("?")[0]
        assert [page.request.get(bare + path).status for path in ("", "sheet", "?token=wrong")] == [403] * 3
        assert page.request.post(f"{bare}entries", data="{}").status == 403
        marker = Marker(page, address)
        assert "0 of 5 marked" in page.inner_text("header") and "distance times" in page.inner_text("#model-answer")
        marker.go_to("Divide")
        assert page.locator("#answer em, #answer mfrac").count() == 2
        assert not re.search(r"\bana\b", page.inner_text("body"))
        marker.press("n")
        assert page.inner_text("#name") == "ana"
        marker.go_to("After the photo.")
        expect(page.locator("#answer img")).to_have_js_property("naturalWidth", 200)
        marker.go_to("Hostile")
        marker.enter("c", HOSTILE)
        marker.press("o")
        assert page.inner_text("#settling").count(HOSTILE) == 3 and HOSTILE in marker.answer
        assert page.evaluate("window.taken") is None
        assert not marker.errors and all(url.startswith((bare, "data:")) for url in marker.requests)
    page.goto((course / "out" / "feedback" / "eve" / f"{LESSON}.html").as_uri())
    assert page.inner_text("body").count(HOSTILE) == 3 and page.evaluate("window.taken") is None


def test_ticks_comments_undo_and_rubric_changes_reach_the_results(course, page, free_port):
    with serving(course, free_port) as (process, address):
        marker = Marker(page, address)
        marker.go_to("No idea")
        marker.press("1 u")
        assert marker.score == ""
        marker.press("0")
        marker.enter("c", "Start from *the norm*.")
        assert "2 of 5 marked" in page.inner_text("header")

        marker.go_to("Divide")
        marker.enter("a", "－０．５", "Leaves out the figures.")
        marker.press("1 2 3")
        assert marker.score == "1.5"
        marker.go_to("After the photo")
        marker.press("1 c ArrowDown Enter")
        marker.enter("e", "0.75")
        assert marker.score == "0.75"

        marker.go_to("Hostile")
        marker.press("f")
        for slip in ("20", "-1", "1e0", "two"):
            marker.enter("s", slip)
            assert "from 0 to 2" in page.inner_text("#hint")
            marker.press("Escape")
            assert marker.score == "2"
        marker.press("1 2")
        marker.enter("s", "0")
        marker.press("2")
        marker.enter("s", "0,5")
        marker.press("Enter")
        assert marker.is_finished and not marker.errors
        marker.wait_until_saved()
        process.kill()
    svmlab("grade", "in", "--out", "out", cwd=course)
    assert first_scores(course) == {"ana": 1.25, "ben": 0, "cho": 0, "dev": 0.75, "eve": 0.5, "fay": 0}
    assert all("<em>the norm</em>" in feedback(course, student) for student in ("ben", "cho", "dev"))
    assert "Leaves out the figures." in feedback(course, "ana")
    assert not any(secret in feedback(course, "dev") for secret in ("rescaling raises", "figures are not required"))

    edit_master(course, lambda text: text.replace("- 1 point: Says that rescaling", "- 0.5 points: Says that scaling"))
    svmlab("grade", "in", "--out", "out", cwd=course)
    assert first_scores(course)["ana"] == 0.75


def test_an_older_course_shows_its_notes_and_takes_points_from_the_number_keys(course, page, free_port):
    edit_master(course, lambda text: re.sub(r"\*\*Rubric\*\*[\s\S]*(?=\*\*Marking notes)", "", text))
    configure(course, f"[lessons.{LESSON}]\npoints = {{ {FIRST} = 4 }}\n")
    with serving(course, free_port) as (_, address):
        marker = Marker(page, address)
        assert "figures are not required" in page.inner_text("#notes")
        marker.go_to("No idea")
        marker.press("g 3 5 ArrowRight 1 g 2")
        marker.wait_until_saved()
    assert sorted(first_scores(course)[student] for student in ("ben", "cho")) == [2, 3]


def test_a_mark_that_could_not_be_saved_is_plain_to_see_and_outlives_the_tab(course, page, free_port):
    with page.context.browser.new_context() as browser:
        with serving(course, free_port) as (process, address):
            marker = Marker(browser.new_page(), address)
            marker.go_to("Divide")
            process.kill()
            process.wait()
            marker.press("f")
            expect(marker.page.locator("#unsaved")).to_contain_text("not saved")
            expect(marker.page.locator("#unsaved")).to_be_visible()
            assert len(json.loads(marker.download(course / "unsaved.json").read_bytes())["marks"]) == 1
            marker.page.close()
        with serving(course, free_port) as (_, address):
            Marker(browser.new_page(), address).wait_until_saved()
    assert first_scores(course)["ana"] == 2


def test_a_changed_answer_an_open_question_and_an_override_are_settled_on_the_page(course, page, free_port):
    with serving(course, free_port) as (_, address):
        marker = Marker(page, address)
        marker.go_to("Divide")
        marker.press("1")
        marker.wait_until_saved()
        resubmitted = {"ana": notebook(written="Second thoughts."), "ben": notebook(written="?", distance=SQUARED_NORM)}
        grade(course, resubmitted, "--jobs", "1")

        marker = Marker(page, address)
        marker.go_to("Second thoughts")
        assert marker.score == "" and "Divide by" in marker.answer
        marker.press("y q")
        assert page.inner_text(".questions h2") == "ben" and "def distance" in page.text_content(".work")
        marker.press("1 Enter")
        expect(page.locator(".questions")).to_have_text("There are no open questions.")

        page.fill("[list=people]", "fay")
        marker.press("Enter")
        form = page.locator("section", has_text="def distance").locator(".override")
        form.locator("summary").click()
        form.locator("[name=reason]").fill("Right idea.")
        for score, outcome in (("20", "not a possible score"), ("2", "scored by the instructor")):
            form.locator("[name=score]").fill(score)
            marker.press("Enter")
            assert outcome in page.inner_text("#settling")
    assert first_scores(course)["ana"] == 1
    assert exercise(records(course / "out")["fay"])["score"] == 2
    page.goto((course / "out" / "feedback" / "fay" / f"{LESSON}.html").as_uri())
    shown = page.locator("section", has_text="Right idea.").inner_text()
    assert "2 / 2" in shown and "failed" not in shown


def test_a_task_is_marked_with_its_plot_and_each_page_is_in_its_notebooks_language(course, page):
    task = {"task": True, "grade_id": "plot_it", "points": 3, "locked": True, "grade": False, "solution": False}
    asked = {"cell_type": "markdown", "id": "plot_it", "metadata": {"nbgrader": task}, "source": "Plot the street.\n"}
    scheme = "=== BEGIN MARK SCHEME ===\n**Rubric**\n- 3 points: Shows both edges.\n=== END MARK SCHEME ==="
    path = course / "solutions" / LESSON / f"{LESSON}.ipynb"
    master = json.loads(path.read_bytes())
    write(path, master | {"cells": [*master["cells"], asked | {"source": asked["source"] + scheme}]})
    plot = {"output_type": "display_data", "data": {"image/png": noise()}, "metadata": {}}
    work = json.loads(json.dumps(notebook()).replace(f'lesson(\\"{LESSON}\\"', f"lesson('{LESSON}', language='ja'"))
    work["cells"] += [asked, code_cell("plt.plot(edges)") | {"outputs": [plot]}]
    grade(course, {"gus": work}, "--jobs", "1")

    svmlab("mark", "--results", "out", "--split", "1", cwd=course)
    marker = Marker(page, (course / "out" / "marking" / "assistant-1.html").as_uri())
    marker.press("] ]")
    marker.go_to("plt.plot(edges)")
    expect(page.locator("#answer img")).to_have_js_property("naturalWidth", 200)
    marker.press("1")
    svmlab("import", marker.download(course / "marks.json"), "--results", "out", cwd=course)
    assert records(course / "out")["gus"]["written"][-1]["score"] == 3
    assert '<html lang="ja">' in feedback(course, "gus") and '<html lang="en">' in feedback(course, "ana")


def test_a_port_in_use_gets_a_sentence(course):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "--port" in svmlab("mark", "--results", "out", "--no-browser", "--port", port, cwd=course, code=2)
