"""`svmlab grade`: collect, run and judge what has changed, then publish."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from autograder import __version__
from autograder.classroom.collect.submissions import Submission, find_students, read_students
from autograder.classroom.grade_one import grade_submission, with_details
from autograder.classroom.ledger.model import Record, Ungraded
from autograder.classroom.ledger.scoring import settled
from autograder.classroom.ledger.store import ResultsFolder
from autograder.classroom.publish import Publication, open_results
from autograder.common.errors import UserError
from autograder.common.files import digest
from autograder.course.folder import Course
from autograder.engine.run.grading_pool import PRELOAD_FROM, GradingPool
from autograder.engine.run.launch import Launcher

if TYPE_CHECKING:
    from autograder.engine.answer_key import AnswerKey

UNCONFINED_REFUSAL = (
    "This system cannot confine students' code. It lacks {}.\n"
    "Grade on Linux 5.13 or later with libseccomp; a virtual machine or WSL 2 will do. Or, if you trust every "
    "submission with all that your account can read and change, run the command again with --unconfined."
)


@dataclass(frozen=True, kw_only=True)
class Options:
    seed: str
    jobs: int | None = None
    lessons: Sequence[str] = ()
    roster: Path | None = None
    unconfined: bool = False


@dataclass(frozen=True)
class GradingRun:
    graded: int
    unchanged: int
    publication: Publication


class _Grader:
    def __init__(self, course: Course, publication: Publication, options: Options) -> None:
        self.course = course
        self.publication = publication
        self.options = options
        self.checks_version = cache(lambda name: digest(__version__, course.masters[name].version(options.seed)))
        self.limits_version = digest(msgspec.json.encode([course.settings.limits, course.settings.libraries]))

    def made_from(self, submission: Submission) -> dict[str, str]:
        answers = sorted(map(repr, submission.versions.values())) or submission.notes
        return {
            "answers": digest(*answers),
            "checks": self.checks_version(submission.lesson),
            "limits": self.limits_version,
        }

    def is_current(self, record: Record, submission: Submission) -> bool:
        return (
            self.course.masters[submission.lesson].has_cases(self.options.seed)
            and record.made_from == self.made_from(submission)
            and all(exercise.status != "grader_error" for exercise in record.exercises)
        )

    def sort_out(self, submissions: Sequence[Submission]) -> tuple[list[Submission], int, list[Ungraded]]:
        """Those to grade, how many are unchanged, and the files that would replace another download's results."""
        records, sources = self.publication.records, defaultdict(set)
        for record in records.values():
            sources[record.assignment].add(record.came_with)
        to_grade, unchanged, misplaced = [], 0, []
        for submission in submissions:
            old = records.get((submission.student.id, submission.lesson))
            if submission.came_with and sources[submission.lesson] - {submission.came_with}:
                reason = f"It is for {submission.lesson}, which another download was for. To grade it, give --lesson."
                misplaced += [Ungraded(file, submission.student.id, reason) for file in submission.versions]
            elif old and self.is_current(old, submission):
                records[old.student, old.assignment] = with_details(old, submission)
                unchanged += 1
            else:
                to_grade.append(submission)
        return to_grade, unchanged, misplaced

    def grade(self, submissions: Sequence[Submission], pool: GradingPool) -> list[Record]:
        pool.warm_up(len(submissions))
        keys = {
            lesson.name: [lesson.key(name, self.options.seed) for name in lesson.exercises]
            for lesson in self.course.select(submission.lesson for submission in submissions)
        }
        if pool.missing_confinement and not self.options.unconfined:
            raise UserError(UNCONFINED_REFUSAL.format(" and ".join(pool.missing_confinement)))
        return pool.map(partial(self._grade_and_save, keys), submissions, "Grading")

    def _grade_and_save(
        self, keys: "Mapping[str, list[AnswerKey]]", launcher: Launcher, submission: Submission
    ) -> Record:
        record = grade_submission(self.course.masters[submission.lesson], submission, keys[submission.lesson], launcher)
        record.made_from = self.made_from(submission)
        record = settled(record, self.course, self.publication.marks)
        # Saved at once, so that an interrupted run keeps what it has done.
        self.publication.save(record)
        return record


def grade(course: Course, source: Path, out: Path, options: Options) -> GradingRun:
    course.select(options.lessons)
    if out.resolve().is_relative_to(source.resolve()):
        raise UserError(f"--out {out} is inside the submissions, which are never changed. Choose a folder elsewhere.")
    roster = None
    if options.roster:
        from autograder.classroom.collect.roster import read_roster

        roster = read_roster(options.roster)
    outlines = {name: master.outline for name, master in course.masters.items()}
    students, nobodys = find_students(source, outlines)
    with GradingPool(course.settings, [course.root, course.private, source, out], options.jobs) as pool:
        # A first run has everyone to grade, so its workers can get ready while the notebooks are read.
        if len(students) >= PRELOAD_FROM and not (out / "results").exists():
            pool.warm_up(len(students))
        submissions, ungraded = read_students(students, outlines, options.lessons)
        if not (submissions or ungraded or nobodys):
            raise UserError(f"{source} holds no submissions.")
        with open_results(course, ResultsFolder(out), skip_damaged=True) as publication:
            grader = _Grader(course, publication, options)
            to_grade, unchanged, misplaced = grader.sort_out(submissions)
            publication.notes.roster = roster or publication.notes.roster
            lessons = sorted({submission.came_with or submission.lesson for submission in submissions})
            publication.notes.ungraded[ascii([source.resolve().name, *lessons])] = nobodys + ungraded + misplaced
            if to_grade:
                publication.add_saved(grader.grade(to_grade, pool))
            publication.publish()
    return GradingRun(len(to_grade), unchanged, publication)
