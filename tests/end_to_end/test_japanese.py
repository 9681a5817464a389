"""The Japanese edition, as an instructor and a mixed class meet it."""

import html
import json
import re

import nbclient
import nbformat
import pytest
from handing_in import without_metadata, work_in
from helpers import (
    LESSON,
    REPOSITORY,
    RIGHT,
    SQUARED_NORM,
    cell_id,
    notebook,
    questions,
    records,
    solved,
    svmlab,
    write,
    write_class,
)

from autograder.common.text import width
from autograder.course.folder import Course

LESSONS = sorted(path.name for path in (REPOSITORY / "solutions").glob("[!.]*/"))
JAPANESE = re.compile("[ぁ-ん]")
NOT_PROSE = re.compile(r"(?s)<(style|script|pre|code|math)\b.*?</\1>|<[^>]+>|```.*?```|`[^`]*`|\$\$.*?\$\$|\$.*?\$")
# Four words in a row. With commas between them, they may be a list of names.
ENGLISH_SENTENCE = re.compile(r"\b[A-Za-z][a-z]*(?: [a-z]+){3,}")
# A textbook gives a term's English in brackets.
ENGLISH_TERM = re.compile("（[a-z ]+[、）]")
METADATA = pytest.mark.parametrize("saved", [lambda made: made, without_metadata], ids=["metadata", "none"])


def english_in(text):
    prose = html.unescape(NOT_PROSE.sub("。", text))
    return ENGLISH_SENTENCE.findall(ENGLISH_TERM.sub("。", prose))


@pytest.fixture(scope="module")
def japanese(tmp_path_factory):
    course = tmp_path_factory.mktemp("japanese") / "course"
    assert JAPANESE.search(svmlab("init", course, "--language", "ja", cwd=course.parent))
    return course


@pytest.fixture(scope="module")
def handout(japanese):
    svmlab("release", "--handout", "../handout", "--lesson", LESSON, cwd=japanese)
    return japanese.parent / "handout"


def filled(folder, lesson, answers):
    made = json.loads((folder / "assignments" / lesson / f"{lesson}.ipynb").read_bytes())
    for cell in made["cells"]:
        cell["source"] = answers.get(cell_id(cell), "".join(cell["source"]))
    return made


def executed(made, folder):
    loaded = nbformat.reads(json.dumps(made), 4)
    nbclient.NotebookClient(loaded, resources={"metadata": {"path": str(folder)}}).execute()
    return [output for cell in loaded.cells for output in cell.get("outputs", [])]


@pytest.mark.parametrize("lesson", LESSONS)
def test_no_english_sentence_is_left_in_a_notebook(japanese, lesson):
    for cell in filled(japanese, lesson, {})["cells"]:
        source = cell["source"]
        if cell["cell_type"] == "code":
            source = "\n".join(re.findall(r'(?s)""".*?"""|"[^"\n]*"|#[^\n]*', source))
        assert english_in(source) == []


@METADATA
@pytest.mark.parametrize("lesson", LESSONS)
def test_a_blank_notebook_is_untouched_even_for_a_course_that_never_released_japanese(japanese, lesson, saved):
    work = work_in(saved(filled(japanese, lesson, {})), Course(REPOSITORY).lessons[lesson].outline)
    assert (work.is_untouched, work.language) == (True, "ja")
    assert set(work.written.values()) == {""}


@METADATA
def test_a_written_answer_is_found(japanese, saved):
    first, second = questions()
    made = filled(japanese, LESSON, {first: "倍率によります。"})
    work = work_in(saved(made), Course(japanese).lessons[LESSON].outline)
    assert (work.is_untouched, work.written) == (False, {first: "倍率によります。", second: ""})


def test_a_lesson_runs_and_its_plots_have_every_character(japanese):
    lesson = "04_metrics"
    answers = {
        cell_id(c): c["source"] for c in solved(lesson)["cells"] if c["metadata"].get("nbgrader", {}).get("solution")
    }
    outputs = executed(filled(japanese, lesson, answers), japanese / "assignments" / lesson)
    # Matplotlib warns of each character that its fonts lack.
    assert [
        output.text for output in outputs if output.get("name") == "stderr" and "font cache" not in output.text
    ] == []
    assert any("image/png" in output.get("data", {}) for output in outputs)


def test_the_handout_checks_in_japanese_and_has_no_model_answer(handout):
    path = write(handout / "mine.ipynb", filled(handout, LESSON, RIGHT | {"distance": SQUARED_NORM}))
    output = svmlab("check", path.name, cwd=handout, code=1)
    assert "squared-norm" in output and english_in(output) == []
    assert english_in((handout / "README.md").read_text("utf-8")) == []
    catalogue = (handout / "selfcheck" / LESSON / "locale" / "ja.po").read_text("utf-8")
    model_answer = "提案された学習は終わりません"
    assert model_answer in (REPOSITORY / "solutions" / LESSON / "locale" / "ja.po").read_text("utf-8")
    assert JAPANESE.search(catalogue) and model_answer not in catalogue


def test_a_mixed_class_scores_alike_and_each_reads_their_own_language(japanese, handout):
    students = {
        "ja": filled(handout, LESSON, RIGHT | {"distance": SQUARED_NORM}),
        "en": notebook(distance=SQUARED_NORM),
    }
    output = svmlab("grade", write_class(japanese / "in", students), "--out", "out", cwd=japanese)
    graded = records(japanese / "out")
    assert [(record["total"], record["assignment"]) for record in graded.values()] == [(10, LESSON)] * 2
    assert {answer["status"] for answer in graded["ja"]["written"]} == {"blank"}
    pages = {name: (japanese / "out" / "feedback" / name / f"{LESSON}.html").read_text("utf-8") for name in students}
    assert not JAPANESE.search(pages["en"])
    assert english_in(pages["ja"] + output + (japanese / "out" / "index.html").read_text("utf-8")) == []

    settings = (japanese / "svmlab.toml").read_text("utf-8")
    write(japanese / "svmlab.toml", settings.replace('language = "ja"', 'language = "en"'))
    try:
        assert "Graded 0 submissions; 2 unchanged." in svmlab("grade", "in", "--out", "out", cwd=japanese)
        assert not JAPANESE.search((japanese / "out" / "index.html").read_text("utf-8"))
    finally:
        write(japanese / "svmlab.toml", settings)


def test_help_and_usage_errors_are_japanese(japanese):
    errors = svmlab("grade", cwd=japanese, code=2) + svmlab("grad", cwd=japanese, code=2)
    assert english_in(svmlab("grade", "--help", cwd=japanese) + errors) == []


def test_help_fits_the_terminal_and_survives_a_pipe_in_a_western_code_page(japanese):
    output = svmlab("grade", "--help", cwd=japanese, env={"COLUMNS": "80", "PYTHONIOENCODING": "cp1252"})
    assert JAPANESE.search(output) and max(map(width, output.splitlines())) <= 80


def test_a_third_language_needs_only_catalogues(course):
    svmlab("translate", "de", cwd=course)
    for path, english, german in [
        (course / "solutions" / LESSON / "locale" / "de.po", "# Lesson 2: The margin", "# Lektion 2: Der Rand"),
        (course / "lessonkit" / "locale" / "de.po", "not attempted", "nicht bearbeitet"),
    ]:
        write(
            path,
            path.read_text("utf-8").replace(f'msgid "{english}"\nmsgstr ""', f'msgid "{english}"\nmsgstr "{german}"'),
        )
    svmlab("release", "--handout", "de", "--language", "de", "--lesson", LESSON, cwd=course)
    assert filled(course / "de", LESSON, {})["cells"][0]["source"].startswith("# Lektion 2: Der Rand\n\nMany lines")
    assert "nicht bearbeitet" in svmlab("check", "assignments", cwd=course / "de", code=1)
