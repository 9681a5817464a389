"""A lesson as students have it: public checks, with their answers recorded as data."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

import msgspec

from autograder.common.errors import UserError
from autograder.common.languages import LOCALE_FOLDER, add_catalogues
from autograder.common.messages import listed, msg
from autograder.course.modules import kit_of, load_module, use_kit
from autograder.course.outline import Outline

if TYPE_CHECKING:
    from autograder.checks import Exercise
    from autograder.course.folder import Course
    from autograder.engine.answer_key import AnswerKey
    from autograder.engine.assess import Runner
    from autograder.engine.results import ExerciseResult
    from autograder.engine.run.protocol import Job
    from autograder.engine.run.session import Session

OUTLINE_FILE = "outline.json"


class Lesson:
    def __init__(self, course: "Course", folder: Path) -> None:
        self.course = course
        self.folder = folder
        self.name = folder.name
        add_catalogues(folder / LOCALE_FOLDER)

    @cached_property
    def kit(self) -> Path:
        return kit_of(self.course.root, self.name)

    @cached_property
    def outline(self) -> Outline:
        return msgspec.json.decode((self.folder / OUTLINE_FILE).read_bytes(), type=Outline)

    @cached_property
    def supplied_names(self) -> list[str]:
        """What the supplied cells bind. An answer that uses one works in the kernel, and is told why it fails here."""
        return self.outline.supplied_names

    def points(self, item: str, otherwise: float = 0) -> float:
        """What an exercise or written question is worth under the settings."""
        defaults = self.outline.exercises | {question.name: question.points for question in self.outline.questions}
        return self.course.settings.lesson(self.name).points.get(item, defaults.get(item, otherwise))

    def module(self, stem: str) -> ModuleType:
        use_kit(self.kit)
        return load_module(f"lesson_{self.name}_{stem}", self.folder / f"{stem}.py")

    @cached_property
    def exercises(self) -> "dict[str, Exercise]":
        declared = {exercise.name: exercise for exercise in getattr(self.module("checks"), "EXERCISES", ())}
        if odd := declared.keys() ^ self.outline.exercises.keys():
            names = listed(sorted(odd))
            raise UserError(
                msg("{lesson}: {names} must be in both the notebook and checks.py.", lesson=self.name, names=names)
            )
        return {name: declared[name] for name in self.outline.exercises}

    def assess(
        self, code: Sequence[str], keys: "Sequence[AnswerKey]", open_session: "Runner", **how: bool
    ) -> "list[ExerciseResult]":
        """Runs a student's own cells, and judges the exercises that `keys` are for. `how` is for `assess`."""
        from autograder.engine.assess import assess

        cells = [self.outline.setup, *code]

        def open_with_names(job: "Job") -> "Session":
            return open_session(msgspec.structs.replace(job, supplied_names=self.supplied_names))

        return assess(cells, self.outline.exercises, keys, self.course.settings, open_with_names, **how)

    def key_file(self, exercise: str) -> Path:
        return self.folder / f"{exercise}.msgpack"

    def public_key(self, exercise: str) -> "AnswerKey":
        from autograder.engine.answer_key import AnswerKey, Case

        if not self.exercises[exercise].secret:
            return self._public_cases(exercise)
        withheld = self.exercises[exercise].without_verdict()
        return AnswerKey(withheld, [Case([{}], list(withheld.criteria))])

    def _public_cases(self, exercise: str) -> "AnswerKey":
        from autograder.engine.answer_key import AnswerKey, RecordedKey
        from autograder.engine.run.wire_values import decode

        return AnswerKey.replay(self.exercises[exercise], decode(self.key_file(exercise).read_bytes(), RecordedKey))
