"""A launcher for each course that a self-check meets, started when it is first needed."""

from pathlib import Path

from autograder.course.folder import Course
from autograder.engine.run.launch import Launcher, new_launcher


class Launchers:
    def __init__(self, *, preload: bool, spares: int = 0) -> None:
        self.preload = preload
        self.spares = spares
        self._by_course: dict[Path, Launcher] = {}

    def of(self, course: Course) -> Launcher:
        if course.root not in self._by_course:
            launcher = new_launcher(course.settings, [course.root], preload=self.preload, spares=self.spares)
            self._by_course[course.root] = launcher
        return self._by_course[course.root]

    def close(self) -> None:
        """The next call of `of` starts afresh."""
        while self._by_course:
            self._by_course.popitem()[1].close()
