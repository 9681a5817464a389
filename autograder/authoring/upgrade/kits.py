"""Gives each lesson the version of lessonkit that it was written for.

A lesson's hidden cases are drawn from its checks and its kit, so one that stays must keep its kit to the byte.
"""

from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

from autograder.authoring.contents import Contents
from autograder.authoring.upgrade.comparison import Comparison
from autograder.authoring.upgrade.origin import file_digest
from autograder.common.files import digest
from autograder.common.languages import LOCALE_FOLDER
from autograder.course.modules import KIT, KIT_USERS, KIT_VERSIONS, kit_of


def _is_code(name: str) -> bool:
    return not name.startswith((f"{KIT_VERSIONS}/", f"{KIT}/{LOCALE_FOLDER}/"))


def _kit_in(files: Contents, folder: str) -> Contents:
    inside = {name: data for name, data in files.items() if name.startswith(f"{folder}/")}
    return {
        name.removeprefix(f"{folder}/"): data
        for name, data in inside.items()
        if (_is_code(name) if folder == KIT else not name.endswith(KIT_USERS))
    }


def _folder_for(kit: Contents) -> str:
    """Named after its contents, so that an edit in it shows."""
    return f"{KIT_VERSIONS}/{digest(*(name + file_digest(data) for name, data in sorted(kit.items())))[:8]}"


class Kits:
    def __init__(self, root: Path, comparison: Comparison) -> None:
        self.root = root
        self.comparison = comparison
        self.names = list(filter(_is_code, comparison.names_under(KIT)))
        self.edited = comparison.edited(self.names)
        self.outdated = comparison.outdated(self.names)
        # The kit's files import each other, so they are upgraded together or not at all.
        self.stays = bool(self.edited and self.outdated)

    def folder_of(self, lesson: str) -> str:
        return kit_of(self.root, lesson).relative_to(self.root).as_posix()

    def folder_when_upgraded(self) -> str:
        return _folder_for(_kit_in(self.comparison.shipped, KIT)) if self.stays else KIT

    def is_outdated_for(self, lesson: str) -> bool:
        folder = self.folder_of(lesson)
        return folder != self.folder_when_upgraded() or (folder == KIT and bool(self.outdated))

    def edits_left_behind(self, lesson: str) -> list[str]:
        """The edited files that the lesson uses now, and would no longer use once upgraded."""
        folder = self.folder_of(lesson)
        if folder == self.folder_when_upgraded():
            return []
        if folder == KIT:
            return self.edited
        kit = _kit_in(self.comparison.present, folder)
        return [] if _folder_for(kit) == folder else [f"{folder}/{name}" for name in kit]

    def assign(self, upgraded: Collection[str], staying: Collection[str]) -> dict[str, list[str]]:
        """The lessons that will use each folder under versions/."""
        users = defaultdict(list)
        for lesson in upgraded:
            users[self.folder_when_upgraded()].append(lesson)
        for lesson in staying:
            folder = self.folder_of(lesson)
            if folder == KIT and self.outdated and not self.stays:
                folder = _folder_for(_kit_in(self.comparison.present, KIT))
            users[folder].append(lesson)
        return {folder: sorted(lessons) for folder, lessons in users.items() if folder != KIT}

    def changes(self, users: dict[str, list[str]]) -> tuple[Contents, list[str]]:
        """What to write under versions/, and what to remove there."""
        present = self.comparison.present
        writes: Contents = {}
        for kit in (_kit_in(present, KIT), _kit_in(self.comparison.shipped, KIT)):
            if (folder := _folder_for(kit)) in users and not _kit_in(present, folder):
                writes |= {f"{folder}/{name}": data for name, data in kit.items()}
        writes |= {
            f"{folder}/{KIT_USERS}": "".join(f"{n}\n" for n in names).encode() for folder, names in users.items()
        }
        removals = []
        for name in present:
            folder = name.removesuffix(f"/{KIT_USERS}")
            if name.startswith(KIT_VERSIONS) and folder != name and folder not in users:
                kit = _kit_in(present, folder)
                removals += [name, *(f"{folder}/{file}" for file in kit if _folder_for(kit) == folder)]
        return {name: data for name, data in writes.items() if present.get(name) != data}, removals
