"""Feedback as plain text, for records and terminals, in the language that is being spoken."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from autograder.common.messages import Text, msg
from autograder.common.text import number, padded, printable, width
from autograder.engine.results import STATUS_WORDS, Example, ExerciseResult


def _labelled(label: str, text: str) -> str:
    return label + text.replace("\n", "\n" + " " * width(label))


def _example_lines(example: Example) -> Iterator[Text]:
    yield msg("For example, with")
    for name, text in example.arguments.items():
        yield _labelled(f"  {name} = ", text)
    rows = [(f"{label}:", text) for label, text in example.labelled_results]
    columns = max((width(label) for label, _ in rows), default=0) + 1
    for label, text in rows:
        yield _labelled(padded(label, columns), text)
    if example.call:
        yield msg("To try it yourself, run")
        yield _labelled("  ", example.call)


def compose_message(result: ExerciseResult) -> str:
    """All that the student reads about one answer."""
    if result.status == "passed":
        return str(msg("All checks passed."))
    lines = [result.problem, result.clue, *(finding.text for finding in result.findings)]
    if result.example:
        lines += _example_lines(result.example)
    return "\n".join(printable(line) for line in lines if line)


def exported(result: ExerciseResult) -> dict[str, Any]:
    """The result as JSON values, with its messages put into words. docs/formats.md describes the fields."""
    return {
        "name": result.name,
        "score": result.score,
        "max_score": result.max_score,
        "answer": result.answer,
        "status": result.status,
        "mistake": result.mistake,
        "findings": [{"label": f.label, "line": f.line, "text": printable(f.text)} for f in result.findings],
        "message": compose_message(result),
        "credit": result.credit,
        "problem": printable(result.problem),
        "cause": printable(result.cause),
        "example": msgspec.to_builtins(result.example),
        "criteria": [
            {"sentence": str(c.sentence), "share": c.share, "holds": c.holds, "earned": c.earned}
            for c in result.criteria
        ],
        "behaviour": result.behaviour,
    }


def quoted(text: Text, indent: str = "    ") -> str:
    """CI runners obey a line that starts with `::` or holds `##[`, so no line of students' text may."""
    return "\n".join(f"{indent}| {line}" for line in printable(text).replace("##[", "## [").split("\n"))


def headline(result: ExerciseResult) -> str:
    labels = f" ({', '.join(result.labels)})" if result.labels else ""
    score = "" if result.status == "answered" else f", {number(result.score)}/{number(result.max_score)}"
    return f"{result.name}: {STATUS_WORDS[result.status]}{labels}{score}"


def describe_results(results: Sequence[ExerciseResult]) -> str:
    lines = []
    for result in results:
        lines.append(f"  {'ok' if result.status in ('passed', 'answered') else '--'}  {headline(result)}")
        if result.status != "passed":
            lines.append(quoted(compose_message(result), "      "))
    return "\n".join(lines)
