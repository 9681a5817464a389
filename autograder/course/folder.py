"""Finds a course: the instructor's copy, a handout, or the one that ships with the package."""

import os
import secrets
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

import autograder
from autograder.common.errors import UserError
from autograder.common.files import write_atomically
from autograder.course.lesson import OUTLINE_FILE, Lesson
from autograder.course.master import MasterLesson
from autograder.course.settings import SETTINGS_FILE, read_settings

SOLUTIONS, ASSIGNMENTS, SELFCHECK, DATA = "solutions", "assignments", "selfcheck", "data"
PACKAGE = Path(autograder.__file__).resolve().parent
SHIPPED = PACKAGE / "shipped_course"


class Course:
    def __init__(self, root: Path, private: Path | None = None) -> None:
        self.root = root.resolve()
        # The seed and the drawn cases.
        self.private = private or self.root / ".svmlab"
        self.settings = read_settings(self.root / SETTINGS_FILE)

    @classmethod
    def here(cls) -> "Course":
        """The instructor's course, in the current folder or above it."""
        course = cls.nearest(Path.cwd())
        if course is None or not course.masters:
            raise UserError("There is no course in this folder. Go to yours, or make one with `svmlab init DIR`.")
        course.check_settings()
        return course

    @classmethod
    def nearest(cls, folder: Path) -> "Course | None":
        return next((cls(path) for path in (folder, *folder.parents) if os.path.isfile(path / SETTINGS_FILE)), None)

    @classmethod
    def shipped(cls) -> "Course":
        """Inside an installed package, and around a checkout's."""
        return cls(SHIPPED if SHIPPED.is_dir() else PACKAGE.parent)

    @cached_property
    def masters(self) -> dict[str, MasterLesson]:
        folders = sorted(self.root.glob(f"{SOLUTIONS}/*/"))
        return {f.name: MasterLesson(self, f) for f in folders if (f / f"{f.name}.ipynb").exists()}

    @cached_property
    def lessons(self) -> dict[str, Lesson]:
        released = sorted(self.root.glob(f"{SELFCHECK}/*/{OUTLINE_FILE}"))
        return dict(self.masters) or {path.parent.name: Lesson(self, path.parent) for path in released}

    def select(self, names: Iterable[str]) -> list[MasterLesson]:
        """The named lessons, or all."""
        names = sorted(set(names))
        for name in names:
            if name not in self.masters:
                raise UserError(f"There is no lesson {name!r}. The lessons are {', '.join(self.masters)}.")
        return [self.masters[name] for name in names or self.masters]

    def check_settings(self) -> None:
        """A misspelt name would otherwise leave a grade unchanged in silence."""
        from autograder.course.due_dates import check_times

        for name, settings in self.settings.lessons.items():
            if name not in self.masters:
                raise UserError(f"{SETTINGS_FILE}: [lessons.{name}] is none of {', '.join(self.masters)}.")
            outline = self.masters[name].outline
            known = [*outline.exercises, *(question.name for question in outline.questions)]
            for item in [*settings.points, *settings.void]:
                if item not in known:
                    raise UserError(f"{SETTINGS_FILE}: {name} has no {item!r}. It has {', '.join(known)}.")
            check_times(self.settings, name)

    @property
    def is_writable(self) -> bool:
        return self.root != SHIPPED and os.access(self.root, os.W_OK)

    def make_private_folder(self) -> None:
        self.private.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(self.private / ".gitignore", "*\n")

    def secret_seed(self) -> str:
        path = self.private / "seed"
        if not path.exists():
            from filelock import FileLock

            self.make_private_folder()
            with FileLock(self.private / "seed.lock"):
                if not path.exists():
                    write_atomically(path, f"{secrets.randbits(128)}\n", durable=True)
        return path.read_text("utf-8").strip()
