"""The settings that may leave the instructor's machine."""

import msgspec
import tomli_w

from autograder.course.folder import Course
from autograder.course.master import MasterLesson


def public_settings(course: Course, lessons: list[MasterLesson]) -> bytes:
    """Extensions and times of submission are about individual students, so they stay behind."""
    settings = course.settings
    weights = {
        m.name: {"points": settings.lesson(m.name).points, "void": settings.lesson(m.name).void} for m in lessons
    }
    public = {"limits": settings.limits, "libraries": settings.libraries, "lessons": weights}
    return tomli_w.dumps(msgspec.to_builtins(public)).encode()
