"""What Canvas and Moodle do with an upload, written from a reading of their importers.

Canvas: lib/gradebook_importer.rb, and infer_comment_context_from_filename in app/models/assignment.rb.
Moodle: importgradeslib.php and locallib.php in mod/assign/feedback/offline, and feedback/file/importziplib.php.
"""

import csv
import io
import re
import zipfile
from dataclasses import dataclass, field

_CANVAS_TOTALS = re.compile("(Current|Final) (Score|Points|Grade)|Override (Score|Grade)")


def _rows(path, separator):
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline=""), delimiter=separator))


def _files(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


@dataclass
class Canvas:
    # The live grades, by assignment id and user id. A user who is not there was not assigned it.
    grades: dict
    # Whose each attachment is.
    attachments: dict = field(default_factory=dict)

    def import_grades(self, path):
        """Every cell replaces the live grade, even an empty one."""
        widths = {mark: {len(row) for row in _rows(path, mark)[:3]} for mark in ",;"}
        separator = max(",;", key=lambda mark: min(widths[mark]) if len(widths[mark]) == 1 else 0)
        header, *rows = _rows(path, separator)
        assert len(header) > 3 and "Student" in header[0] and "ID" in header[1], "Invalid header row"
        optional = {2: ["SIS Login ID"], 3: ["SIS User ID", "SIS Login ID"]}
        section = next((at + 1 for at, names in optional.items() if header[2 : at + 1] == names), 2)
        assert "Section" in header[section], "Invalid header row"
        for row in (row for row in rows if "Points Possible" not in row[0]):
            for heading, text in list(zip(header, row, strict=True))[section + 1 :]:
                live = {} if _CANVAS_TOTALS.search(heading) else self.grades[re.search(r"\((\d+)\)$", heading)[1]]
                if row[1] in live:
                    live[row[1]] = float(text.replace(",", ".")) if re.fullmatch("[0-9.,]+", text) else text or None

    def reupload(self, path):
        """The comments that it attaches, by user id."""
        comments = {}
        for name, text in _files(path).items():
            user, attachment = [part for part in name.split("_") if part.isdigit()][:2]
            if self.attachments.get(attachment) == user:
                comments[user] = text
        return comments


@dataclass
class Moodle:
    """One assignment."""

    # The strings of the instructor's language: identifier, grade, last modified (grade), comments, participant.
    words: tuple
    maximum: float
    participants: list
    locked: tuple = ()
    # For group work, the members by the group's id.
    groups: dict = field(default_factory=dict)
    grades: dict = field(default_factory=dict)
    comments: dict = field(default_factory=dict)

    def upload_worksheet(self, path):
        identifier, grade, modified, comments, participant = self.words
        header, *rows = _rows(path, ",")
        assert {identifier, grade, modified} <= set(header), "The uploaded worksheet is invalid"
        for row in (dict(zip(header, row, strict=True)) for row in rows):
            who = row[identifier][len(participant) :]
            if who in self.participants:
                points = float(row[grade].replace(",", ".") or -1)
                if 0 <= points <= self.maximum and who not in self.locked:
                    self.grades[who] = points
                self.comments[who] = row.get(comments, "")

    def upload_feedback(self, path):
        """The pages that each participant gets."""
        owners = self.groups or {who: [who] for who in self.participants}
        pages = {}
        for name, text in _files(path).items():
            pieces = name.split("/")[0].split("_", 4)
            if pieces[2:4] == ["assignsubmission", "file"]:
                pages |= dict.fromkeys(owners.get(pieces[1], []), text)
        return pages
