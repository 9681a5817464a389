"""The report, the feedback pages and formgrader, in a real browser."""

import re
import signal
import subprocess

import pytest
from helpers import ENVIRONMENT, LESSON, SQUARED_NORM, grade, notebook, questions, read_csv, run, svmlab, write

SCRIPT = "</pre></div><script>window.taken = 1</script><img src=x onerror='window.taken = 1'> $\\href{javascript:x}{y}$"


def test_report_sorts_searches_and_links(course, page):
    students = {f"s{n}": notebook(distance=SQUARED_NORM) for n in (1, 2, 10)} | {"a": notebook(written=SCRIPT)}
    grade(course, students)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto((course / "out" / "index.html").as_uri())
    assert "3 students: distance, squared-norm" in page.inner_text("ol")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    first_column = page.locator("tbody td:first-child").all_inner_texts
    page.click("th >> text=Student")
    assert first_column() == ["a", "s1", "s2", "s10"]
    page.click(f"th >> text={LESSON}")
    assert first_column()[-1] == "a"
    page.fill("#search", "squared s1")
    assert first_column() == ["s1", "s10"]
    page.fill("#search", "")
    page.click("tbody tr:last-child a")
    assert SCRIPT in page.inner_text("body") and "s10" not in page.content()
    assert page.evaluate("window.taken") is None
    assert len(requests) == 2


def test_a_mark_entered_in_formgrader_reaches_the_export_after_a_regrade(course, page, free_port):
    hostile = f"def distance(X, w, b):\n    raise ValueError({SCRIPT!r})"
    graded, _ = grade(course, {"4102": notebook(written=SCRIPT, distance=hostile)})
    command = ["svmlab", "mark", "--results", "out", "--no-browser", "--port", str(free_port)]
    with subprocess.Popen(command, cwd=course, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True) as marking:
        try:
            url = re.search(r"http://127\.0\.0\.1\S+", marking.stdout.readline())[0]
            assert page.goto(f"http://127.0.0.1:{free_port}/api/contents").status == 403
            page.goto(url)
            page.click("text=Submission #1")
            for question, score in zip(questions(), ("1.5", "2"), strict=True):
                page.wait_for_function("window.formgrader?.grades?.loaded && formgrader.comments?.loaded")
                for field, text in ((f"#{question}", score), (f"#{question}-comment", "Well put.")):
                    with page.expect_response(lambda response: response.request.method == "PUT"):
                        page.fill(field, text)
                        page.locator(field).blur()
            assert SCRIPT in page.inner_text("body")
            assert page.evaluate("window.taken") is None
        finally:
            marking.send_signal(signal.SIGINT)
            marking.communicate()
    assert marking.returncode == 0

    regraded, output = grade(course, {"4102": notebook(written=SCRIPT)})
    assert "Graded 1 submission" in output
    total = regraded["4102"]["total"]
    assert total == graded["4102"]["score"] + 2 + 3.5
    assert "Well put." in read_csv(course / "out" / "grades.csv")[0]["comments"]
    assert "Well put." in (course / "out" / "feedback" / "4102" / f"{LESSON}.html").read_text()
    sheet = write(
        course / "sheet.csv", f"Student,ID,HW (1)\nPoints Possible,,{regraded['4102']['max_total']}\nX,4102,\n"
    )
    svmlab("export", "canvas", "--results", "out", "--sheet", sheet, "--out", "filled.csv", cwd=course)
    assert float(read_csv(course / "filled.csv")[1]["HW (1)"]) == total

    # A new gradebook takes the marks from the results, and does not erase them.
    (course / "gradebook.db").unlink()
    svmlab("export", "nbgrader", "--results", "out", cwd=course)
    run("nbgrader", "export", "--to", "exported.csv", cwd=course)
    assert float(read_csv(course / "exported.csv")[0]["score"]) == pytest.approx(total)
