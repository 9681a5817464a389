"""A lesson as students have it: public checks, with their answers recorded as data."""

import importlib.util
import sys
import traceback
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

import msgspec

from autograder.common.errors import UserError
from autograder.course.outline import Outline

if TYPE_CHECKING:
    from autograder.checks import Exercise
    from autograder.course.folder import Course
    from autograder.engine.answer_key import AnswerKey
    from autograder.engine.assess import Runner
    from autograder.engine.results import ExerciseResult

KIT = "lessonkit"
OUTLINE_FILE = "outline.json"


def load_module(name: str, path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        # Compiled here so that no __pycache__ with a private file's code is left in a course.
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except Exception as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        raise UserError(f"{path}{f', line {lines[-1]}' if lines else ''}: {type(error).__name__}: {error}") from error
    return module


class Lesson:
    def __init__(self, course: "Course", folder: Path) -> None:
        self.course = course
        self.folder = folder
        self.name = folder.name

    @cached_property
    def outline(self) -> Outline:
        return msgspec.json.decode((self.folder / OUTLINE_FILE).read_bytes(), type=Outline)

    def points(self, item: str, otherwise: float = 0) -> float:
        """What an exercise or written question is worth under the settings."""
        defaults = self.outline.exercises | {question.name: question.points for question in self.outline.questions}
        return self.course.settings.lesson(self.name).points.get(item, defaults.get(item, otherwise))

    def module(self, stem: str) -> ModuleType:
        kit = self.course.root / KIT / "__init__.py"
        if kit.exists() and getattr(sys.modules.get(KIT), "__file__", None) != str(kit):
            load_module(KIT, kit)
        return load_module(f"lesson_{self.name}_{stem}", self.folder / f"{stem}.py")

    @cached_property
    def exercises(self) -> "dict[str, Exercise]":
        declared = {exercise.name: exercise for exercise in getattr(self.module("checks"), "EXERCISES", ())}
        if odd := declared.keys() ^ self.outline.exercises.keys():
            raise UserError(f"{self.name}: {', '.join(sorted(odd))} must be in both the notebook and checks.py.")
        return {name: declared[name] for name in self.outline.exercises}

    def assess(self, code: Sequence[str], keys: "Sequence[AnswerKey]", run: "Runner") -> "list[ExerciseResult]":
        """Runs a student's own cells, and judges the exercises that `keys` are for."""
        from autograder.engine.assess import assess

        return assess([self.outline.setup, *code], self.outline.exercises, keys, self.course.settings, run)

    def key_file(self, exercise: str) -> Path:
        return self.folder / f"{exercise}.msgpack"

    def public_key(self, exercise: str) -> "AnswerKey":
        from autograder.engine.answer_key import AnswerKey, RecordedKey
        from autograder.engine.run.wire_values import decode

        return AnswerKey.replay(self.exercises[exercise], decode(self.key_file(exercise).read_bytes(), RecordedKey))
