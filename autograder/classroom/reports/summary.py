"""What the instructor's commands print."""

from collections.abc import Iterable, Iterator

from autograder.classroom.publish import Publication
from autograder.common.text import count, number, one_line
from autograder.engine.feedback_text import quoted

MAX_LINES = 20


def listing(heading: str, lines: Iterable[str], limit: int | None = MAX_LINES) -> Iterator[str]:
    """Nothing if there are no lines."""
    lines = list(lines)
    if lines:
        yield f"{heading} ({len(lines)}):"
        yield from (quoted(one_line(line)[:400], "  ") for line in lines[:limit])
        if limit and len(lines) > limit:
            yield f"  ... and {len(lines) - limit} more, in the report"


def moved_scores(publication: Publication) -> Iterator[str]:
    moves = (
        f"{c.student} {c.assignment}: {number(c.before)} -> {number(c.after)}, {c.reason}" for c in publication.changes
    )
    return listing("Scores that moved", moves)


def class_summary(publication: Publication) -> Iterator[str]:
    report = publication.report
    for lesson in report.lessons:
        parts = [
            count(len(lesson.records), "submission"),
            f"median {lesson.median:.0f}%",
            f"{lesson.full_marks} with full marks",
        ]
        parts += [f"{count(lesson.waiting, 'written answer')} waiting"] * bool(lesson.waiting)
        yield f"{lesson.name}: {', '.join(parts)}"
        if lesson.without_time:
            yield f"  No late penalty for {lesson.without_time}: the download carries no time of submission."
        yield from listing("  Handed in nothing", (" ".join([*entry.ids[:1], entry.name]) for entry in lesson.missing))
    yield from moved_scores(publication)
    yield from listing("Need a human", (f"{item.student} {item.lesson}: {item.reason}" for item in report.attention))
    yield from listing("Files not graded", (f"{file.file}: {file.reason}" for file in report.ungraded))
    yield f"Report: {publication.folder.root / 'index.html'}"
