"""The self-check's results for CI: annotations, a job summary and JUnit XML."""

import re
from collections.abc import Iterator, Sequence
from xml.etree import ElementTree

from autograder.common.text import number, one_line, printable
from autograder.engine.results import STATUS_WORDS
from autograder.selfcheck.saved import CheckedNotebook


def _escape(text: str, characters: str) -> str:
    return re.sub(f"[{characters}]", lambda match: f"%{ord(match[0]):02X}", printable(text)).replace("##[", "## [")


def _annotation(notebook: CheckedNotebook, title: str, message: str) -> str:
    file, title = (_escape(text, "%\r\n:,") for text in (notebook.path.as_posix(), title))
    return f"::error file={file},title={title}::" + _escape(message, "%\r\n")


def annotations(notebooks: Sequence[CheckedNotebook]) -> Iterator[str]:
    """GitHub shows only ten, so attempts that went wrong come before blanks."""
    yield from (_annotation(n, "Could not check", n.problem) for n in notebooks if n.problem)
    failures = [(notebook, result) for notebook in notebooks for result in notebook.failures]
    for notebook, result in sorted(failures, key=lambda failure: failure[1].status == "not_attempted"):
        yield _annotation(notebook, f"{notebook.lesson} {result.name} {STATUS_WORDS[result.status]}", result.message)


def _markdown_text(text: str) -> str:
    return re.sub(r"[^\w ]|_", lambda match: f"&#{ord(match[0])};", one_line(text)[:300])


def summary(notebooks: Sequence[CheckedNotebook]) -> str:
    rows = [("Lesson", "Exercise", "Result", "Points", "Cause"), ("---",) * 5]
    for notebook in notebooks:
        if notebook.problem:
            rows.append(
                (
                    _markdown_text(notebook.path.name),
                    "",
                    "⚠️ could not check",
                    "",
                    _markdown_text(notebook.problem),
                )
            )
        elif notebook.skipped and notebook.lesson:
            rows.append((notebook.lesson, "", "not started", "", ""))
        else:
            for result in notebook.results:
                status = f"{'✅' if result.status == 'passed' else '❌'} {STATUS_WORDS[result.status]}"
                points = f"{number(result.score)} / {number(result.max_score)}"
                cause = _markdown_text(result.cause or result.problem)
                rows.append((notebook.lesson, f"`{result.name}`", status, points, cause))
    return "## Self-check\n\n" + "".join(f"| {' | '.join(row)} |\n" for row in rows)


def junit_xml(notebooks: Sequence[CheckedNotebook]) -> bytes:
    root = ElementTree.Element("testsuites")
    for notebook in notebooks:
        name = notebook.lesson or one_line(str(notebook.path))
        suite = ElementTree.SubElement(root, "testsuite", name=name)
        if notebook.problem:
            case = ElementTree.SubElement(suite, "testcase", classname=name, name="notebook")
            ElementTree.SubElement(case, "error", message=printable(notebook.problem))
        for result in notebook.results:
            case = ElementTree.SubElement(suite, "testcase", classname=name, name=result.name)
            if notebook.skipped:
                ElementTree.SubElement(case, "skipped", message="not started")
            elif result in notebook.failures:
                ElementTree.SubElement(case, "failure", message=STATUS_WORDS[result.status]).text = result.message
        for attribute, tag in {
            "tests": "testcase",
            "failures": "failure",
            "errors": "error",
            "skipped": "skipped",
        }.items():
            suite.set(attribute, str(len(suite.findall(f".//{tag}"))))
    return ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
