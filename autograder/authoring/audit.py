"""Proves the checks by sending every sample answer through the real grader."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from autograder.course.drawing import CASES, SOLVER_CASES
from autograder.course.folder import Course
from autograder.course.master import PUBLIC_SEED, MasterLesson
from autograder.course.samples import sample_code
from autograder.engine.answer_key import AnswerKey
from autograder.engine.feedback_text import headline, quoted
from autograder.engine.results import ExerciseResult
from autograder.engine.run.grading_pool import GradingPool
from autograder.engine.run.launch import Launcher
from autograder.engine.run.supervisor import run_job

MIN_RIGHT_ANSWERS = 2
HINTS = (2, 3)

_MEMORISED = """
import numpy as np
from numpy import array
def {name}(*arguments):
    table = {table}
    return table.get(repr([np.asarray(a).tolist() for a in arguments]), next(iter(table.values())))
"""


@dataclass(frozen=True)
class Sample:
    description: str
    code: list[str]
    deserves: Literal["all", "less", "nothing"]
    mistake: str | None = None

    def fault(self, result: ExerciseResult) -> str:
        if result.status == "grader_error":
            return "broke the check"
        if self.deserves == "all":
            return "" if result.status == "passed" else "is right but lost points"
        if self.deserves == "nothing":
            return "must score 0" if result.credit else ""
        if result.status == "passed":
            return "is wrong but passed"
        return "" if result.mistake == self.mistake else f"was named {result.mistake} instead of {self.mistake}"


@dataclass(frozen=True)
class Audit:
    answers_graded: int
    faults: list[str]


def _catalogue(lesson: MasterLesson) -> dict[str, list[Sample]]:
    samples = {
        name: [Sample("the reference", list(lesson.reference_code.values()), "all")] for name in lesson.exercises
    }
    for stem in ("right_answers", "mistakes"):
        for sample in sample_code(lesson, stem):
            deserves: Literal["all", "less"] = "less" if sample.mistake else "all"
            entry = Sample(f"{stem}.{sample.name}", [sample.code], deserves, sample.mistake)
            samples.setdefault(sample.exercise, []).append(entry)
    return samples


def _worthless(key: AnswerKey, public: AnswerKey) -> Iterator[Sample]:
    import numpy as np

    name = key.exercise.name
    for body in ("raise NotImplementedError()", "return None", "return 0", "return 1.0"):
        yield Sample(f"`{body}`", [f"def {name}(*arguments):\n    {body}"], "nothing")
    for maker in ("zeros", "ones"):
        code = f"import numpy as np\ndef {name}(*arguments):\n    return np.{maker}(np.shape(arguments[0])[:1])"
        yield Sample(f"an array of {maker}", [code], "nothing")
    if key is not public:
        table = {
            repr([np.asarray(value).tolist() for value in case.arguments.values()]): case.reference.values[0]
            for case in public.cases
            if case.reference
        }
        with np.printoptions(threshold=10**6, precision=17):
            yield Sample("the public results, memorised", [_MEMORISED.format(name=name, table=table)], "nothing")


def _declaration_faults(lesson: MasterLesson, name: str, samples: Sequence[Sample]) -> Iterator[str]:
    if name not in lesson.exercises:
        yield "has sample answers but is not an exercise"
        return
    exercise = lesson.exercises[name]
    labels = {sample.mistake for sample in samples if sample.mistake}
    explained = {sample.mistake for sample in lesson.mistakes if sample.exercise == name and sample.explanation}
    if sum(sample.deserves == "all" for sample in samples) - 1 < MIN_RIGHT_ANSWERS:
        yield f"needs {MIN_RIGHT_ANSWERS} right answers besides the reference"
    if not labels:
        yield "needs a known mistake"
    for label in sorted((labels | exercise.symptoms.keys()) - explained):
        yield f"needs an implementation of {label} with a docstring in mistakes.py"
    if len(exercise.hints) not in HINTS:
        yield "needs two or three hints"
    if exercise.points != lesson.outline.exercises[name]:
        yield f"has {exercise.points:g} points in checks.py but {lesson.outline.exercises[name]:g} in the notebook"


def _audit_exercise(launcher: Launcher, item: tuple[MasterLesson, str, str, list[Sample]]) -> Audit:
    lesson, name, seed, samples = item
    public = lesson.key(name, PUBLIC_SEED, store=False)
    key = public if seed == PUBLIC_SEED else lesson.key(name, seed, store=False)
    where = f"{lesson.name} {name}, {'public cases' if key is public else f'seed {seed}'}"
    faults = [
        f"{where}: no case for the criterion {criterion.sentence!r}"
        for criterion in key.exercise.criteria
        if not any(criterion in case.criteria for case in key.cases)
    ]
    if len(key.cases) < (SOLVER_CASES if key.exercise.solver else CASES):
        faults.append(f"{where}: its inputs give only {len(key.cases)} different cases")
    samples = [*samples, *_worthless(key, public)]
    for sample in samples:
        [result] = lesson.assess(sample.code, [key], partial(run_job, launcher))
        if fault := sample.fault(result):
            faults.append(
                f"{where}: {sample.description} {fault}\n{quoted(headline(result))}\n{quoted(result.message)}"
            )
    return Audit(len(samples), faults)


def audit(
    course: Course, lessons: Sequence[MasterLesson], first_seed: int | None, seeds: int, jobs: int | None
) -> Audit:
    start = secrets.randbelow(10**9) if first_seed is None else first_seed
    with GradingPool(course.settings, [course.root], jobs) as pool:
        faults: list[str] = []
        items = []
        for lesson in lessons:
            for name, samples in _catalogue(lesson).items():
                faults += [f"{lesson.name} {name} {fault}" for fault in _declaration_faults(lesson, name, samples)]
                if name in lesson.exercises:
                    items += [
                        (lesson, name, seed, samples) for seed in (PUBLIC_SEED, *map(str, range(start, start + seeds)))
                    ]
        pool.warm_up(sum(len(samples) for *_, samples in items))
        # The slow ones first, so that no core waits at the end.
        items.sort(key=lambda item: not item[0].exercises[item[1]].solver)
        audits = pool.map(_audit_exercise, items, "Auditing")
    return Audit(sum(a.answers_graded for a in audits), faults + [fault for a in audits for fault in a.faults])
