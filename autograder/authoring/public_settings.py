"""The settings that may leave the instructor's machine."""

from collections.abc import Sequence

import msgspec
import tomli_w

from autograder.course.folder import Course
from autograder.course.master import MasterLesson
from autograder.engine.rules import installed_versions


def public_settings(course: Course, lessons: Sequence[MasterLesson], language: str | None = None) -> bytes:
    """Extensions and times of submission are about individual students, so they stay behind."""
    settings = course.settings
    weights = {
        m.name: {"points": settings.lesson(m.name).points, "void": settings.lesson(m.name).void} for m in lessons
    }
    libraries = msgspec.structs.replace(settings.libraries, graded_with=installed_versions())
    public = {
        "language": language or settings.language,
        "limits": settings.limits,
        "libraries": libraries,
        "lessons": weights,
    }
    return tomli_w.dumps(msgspec.to_builtins(public)).encode()
