"""Three versions of a course's files: as svmlab gave them, as they are now, and as this release has them."""

from collections.abc import Iterable
from pathlib import Path

from autograder.authoring.contents import Contents
from autograder.authoring.upgrade.origin import file_digest, origin_of, read_origin, upgradable_files


class Comparison:
    def __init__(self, root: Path, shipped_root: Path) -> None:
        self.origin = read_origin(root)
        self.present: Contents = upgradable_files(root)
        self.shipped: Contents = upgradable_files(shipped_root)
        self.shipped_origin = origin_of(self.shipped)

    def names_under(self, folder: str) -> list[str]:
        """The files that svmlab gave or now gives, apart from masters. One that the instructor added is neither."""
        return sorted(name for name in self.origin.files | self.shipped_origin.files if name.startswith(f"{folder}/"))

    def _digests(self, name: str) -> tuple[str | None, str | None, str | None]:
        present = file_digest(self.present[name]) if name in self.present else None
        return self.origin.files.get(name), present, self.shipped_origin.files.get(name)

    def edited(self, names: Iterable[str]) -> list[str]:
        """Changed or deleted by the instructor."""
        digests = {name: self._digests(name) for name in names}
        return [name for name, (given, present, shipped) in digests.items() if present not in (given, shipped)]

    def outdated(self, names: Iterable[str]) -> list[str]:
        """Added, changed or dropped by this release, and not yet so in the course."""
        digests = {name: self._digests(name) for name in names}
        return [name for name, (given, present, shipped) in digests.items() if shipped not in (given, present)]
