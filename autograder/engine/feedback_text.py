"""Feedback as plain text, for records and terminals."""

from collections.abc import Sequence

from autograder.common.text import number, printable
from autograder.engine.results import STATUS_WORDS, ExerciseResult


def _labelled(label: str, text: str) -> str:
    return label + text.replace("\n", "\n" + " " * len(label))


def compose_message(result: ExerciseResult) -> str:
    if result.status == "passed":
        return "All checks passed."
    lines = [result.problem, result.cause]
    if result.example:
        lines.append("For example, with")
        lines += [_labelled(f"  {name} = ", text) for name, text in result.example.arguments.items()]
        width = max(map(len, result.example.results), default=0) + 2
        lines += [_labelled(f"{name}:".ljust(width), text) for name, text in result.example.results.items()]
    return printable("\n".join(filter(None, lines)))


def quoted(text: str, indent: str = "    ") -> str:
    """CI runners obey a line that starts with `::` or holds `##[`, so no line of students' text may."""
    return "\n".join(f"{indent}| {line}" for line in printable(text).replace("##[", "## [").split("\n"))


def headline(result: ExerciseResult) -> str:
    mistake = f" ({result.mistake})" if result.mistake else ""
    return f"{result.name}: {STATUS_WORDS[result.status]}{mistake}, {number(result.score)}/{number(result.max_score)}"


def describe_results(results: Sequence[ExerciseResult]) -> str:
    lines = []
    for result in results:
        lines.append(f"  {'ok' if result.status == 'passed' else '--'}  {headline(result)}")
        if result.status != "passed":
            lines.append(quoted(result.message, "      "))
    return "\n".join(lines)
