"""Judges code against the shipped lessons in this process, which is quick but not confined."""

import warnings
from functools import cache

import numpy as np

from autograder.course.folder import Course
from autograder.engine.answer_key import AnswerKey, RecordedKey
from autograder.engine.explain.known_mistakes import name_mistakes
from autograder.engine.judge.case_result import judge_case
from autograder.engine.run.one_case import call_case
from autograder.engine.run.wire_values import decode, encode

LESSONS = list(Course.shipped().masters.values())[:8]
LESSON_OF = {name: lesson for lesson in LESSONS for name in lesson.outline.exercises}


@cache
def key_of(exercise):
    return LESSON_OF[exercise].key(exercise, "1", store=False)


@cache
def handout_key_of(exercise):
    key = key_of(exercise)
    return AnswerKey.replay(key.exercise, decode(encode(key.record()), RecordedKey))


def defined(exercise, code):
    namespace = {"np": np}
    exec(code, namespace)
    return namespace[exercise]


def trials_of(key, answer):
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        return [judge_case(key.exercise, case, call_case(answer, case.calls)) for case in key.cases]


def fails(exercise, answer):
    return any(trial.failures for trial in trials_of(key_of(exercise), answer))


def labels_for(key, answer):
    with warnings.catch_warnings(action="ignore"):
        return [finding.label for finding in name_mistakes(key, trials_of(key, answer)).findings]
