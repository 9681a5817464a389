"""Takes a new master, cell by cell, and keeps the cells that the instructor edited, added or deleted."""

import json
from dataclasses import dataclass

from autograder.authoring.upgrade.origin import RawCell, cell_fingerprint, cell_key
from autograder.common.messages import Message, msg
from autograder.course.notebook import read_cells
from autograder.course.outline import outline_of


class Conflict(Exception):
    """The two masters cannot be merged safely."""

    def __init__(self, reason: Message) -> None:
        self.reason = reason


@dataclass(frozen=True)
class Merged:
    notebook: bytes
    # How many cells the instructor edited, added or deleted.
    edits: int


def _read(notebook: bytes) -> tuple[dict[str, object], list[RawCell], list[str]]:
    try:
        parsed = json.loads(notebook)
        return parsed, parsed["cells"], [cell_fingerprint(cell) for cell in parsed["cells"]]
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Conflict(msg("Its master cannot be read.")) from None


def merge_masters(given: dict[str, str], present: bytes, shipped: bytes) -> Merged:
    """`given` has the fingerprints of the master's cells as svmlab gave it."""
    notebook, cells, fingerprints = _read(present)
    _, new_cells, new_fingerprints = _read(shipped)
    new = dict(zip(map(cell_key, new_cells), new_fingerprints, strict=True))
    if fingerprints in (list(given.values()), new_fingerprints):
        return Merged(shipped if fingerprints != new_fingerprints else present, 0)

    # Some editors give cells new ids, so an unedited cell is known by what it holds.
    ours = {fingerprint: key for keys in (new, given) for key, fingerprint in keys.items()}
    keys = []
    for position, (cell, fingerprint) in enumerate(zip(cells, fingerprints, strict=True)):
        key = cell_key(cell) if cell_key(cell) in given else ours.get(fingerprint, cell_key(cell))
        is_added = key in keys or not (key in given or new.get(key) == fingerprint)
        keys.append(f"added {position}" if is_added else key)
    if [key for key in keys if key in given] != [key for key in given if key in keys]:
        raise Conflict(msg("You have moved cells of its master."))

    theirs = {
        key: cell
        for key, cell, fingerprint in zip(keys, cells, fingerprints, strict=True)
        if fingerprint not in (given.get(key), new.get(key))
    }
    for key, cell in theirs.items():
        if cell["cell_type"] == "code" and new.get(key) != given.get(key):
            raise Conflict(msg("You have edited the code cell `{cell}`, which this release changes too.", cell=key))
    deleted = given.keys() - set(keys)
    merged = {key: theirs.get(key, cell) for key, cell in zip(new, new_cells, strict=True) if key not in deleted}
    order = list(merged)
    for position, key in enumerate(keys):
        if key in theirs and key not in merged:
            above = next((order.index(other) for other in reversed(keys[:position]) if other in order), -1)
            order.insert(above + 1, key)
    notebook["cells"] = [(merged | theirs)[key] for key in order]
    text = (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()
    if outline_of("", read_cells(text)).exercises != outline_of("", read_cells(shipped)).exercises:
        raise Conflict(msg("You have changed its exercises or their points."))
    return Merged(text, len(theirs) + len(deleted))
