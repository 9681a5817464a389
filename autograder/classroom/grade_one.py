"""One submission, to its record."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import msgspec

from autograder.classroom.collect.submissions import Submission
from autograder.classroom.ledger.model import Record, WrittenResult
from autograder.course.master import MasterLesson
from autograder.course.written_answers import combined
from autograder.engine.results import ExerciseResult
from autograder.engine.run.launch import Launcher

if TYPE_CHECKING:
    from autograder.engine.answer_key import AnswerKey


def _written(lesson: MasterLesson, submission: Submission, file: str) -> list[WrittenResult]:
    """The notebook that counts comes first."""
    versions = sorted(submission.versions, key=lambda other: other != file)
    results = []
    for question in lesson.outline.questions:
        answers = [submission.versions[version].written[question.name] for version in versions] or [""]
        results.append(WrittenResult(name=question.name, prompt=question.prompt, answer=combined(answers)))
    return results


def grade_submission(
    lesson: MasterLesson, submission: Submission, keys: "Sequence[AnswerKey]", launcher: Launcher
) -> Record:
    from autograder.engine.run.supervisor import run_job

    graded = {
        file: lesson.assess(work.code, keys, partial(run_job, launcher)) for file, work in submission.versions.items()
    }
    record = Record(student=submission.student.id, assignment=lesson.name, title=lesson.outline.title, exercises=[])
    if graded:
        record.file = max(graded, key=lambda file: sum(result.score for result in graded[file]))
        record.exercises, record.code = graded[record.file], submission.versions[record.file].code
    else:
        why = submission.notes[0]
        record.exercises = [
            ExerciseResult(name=name, status="error", problem=why, message=why) for name in lesson.exercises
        ]
    record.written = _written(lesson, submission, record.file)
    return with_details(record, submission)


def with_details(record: Record, submission: Submission) -> Record:
    """What can change without a regrade."""
    return msgspec.structs.replace(
        record,
        name=submission.student.name,
        file=record.file if len(submission.versions) != 1 else next(iter(submission.versions)),
        submitted_at=submission.submitted_at,
        flagged_late=submission.student.flagged_late,
        came_with=submission.came_with,
        notes=submission.notes,
    )
