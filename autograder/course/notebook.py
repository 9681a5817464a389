"""Reads the cells of a notebook file, forgiving whatever does not affect them.

nbformat would reject harmless faults, and importing it takes longer than grading a submission.
"""

import json
from dataclasses import dataclass, field
from typing import Any

from autograder.common.errors import UserError

# A notebook full of plots is about 5 MiB, and holds about 20 kB of code.
MAX_NOTEBOOK_BYTES = 64 * 2**20
MAX_SOURCE_CHARACTERS = 2**20
MAX_CELLS = 5000
# Python needs up to 100 bytes for each item of JSON, however short.
MAX_JSON_ITEMS = 3_000_000


class Unreadable(UserError):
    """The text says why, for the student."""


@dataclass(frozen=True)
class NotebookCell:
    is_code: bool
    source: str
    # nbgrader's id for it, or else the notebook's.
    id: str = ""
    nbgrader: dict[str, Any] = field(default_factory=dict)


def too_large(limit: int) -> Unreadable:
    return Unreadable(f"It is larger than the limit of {limit // 2**20} MiB. Clear its outputs and save it again.")


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _cell(raw: dict[str, Any]) -> NotebookCell:
    source = raw.get("source", raw.get("input"))
    if not isinstance(source, str):
        lines = [line for line in _list(source) if isinstance(line, str)]
        # The oldest formats keep lines without their ends.
        source = ("" if lines and lines[0].endswith("\n") or "input" not in raw else "\n").join(lines)
    source = source.replace("\r\n", "\n").encode(errors="replace").decode()
    metadata = _mapping(raw.get("metadata"))
    nbgrader = _mapping(metadata.get("nbgrader"))
    identifier = nbgrader.get("grade_id") or raw.get("id") or metadata.get("id")
    is_code = raw.get("cell_type") not in ("markdown", "raw", "heading")
    return NotebookCell(is_code, source, identifier if isinstance(identifier, str) else "", nbgrader)


def _why_not_json(data: bytes, error: Exception) -> str:
    start = data[:200].lstrip().lower()
    if not start:
        return "The file is empty."
    if start.startswith((b"<", b"%pdf")):
        return "It is a web page or a PDF, not a notebook. Hand in the .ipynb file itself."
    if b"\n<<<<<<< " in data:
        return "It has git's merge conflict markers in it. Resolve the conflict and save it again."
    return f"It is not a whole notebook file: its JSON cannot be read ({error})."


def read_cells(data: bytes) -> list[NotebookCell]:
    if len(data) > 2 * MAX_JSON_ITEMS and sum(map(data.count, b",[{")) > MAX_JSON_ITEMS:
        raise Unreadable("It holds millions of lines. Clear its outputs and save it again.")
    try:
        notebook = _mapping(json.loads(data, strict=False))
    except (ValueError, RecursionError) as error:
        raise Unreadable(_why_not_json(data, error)) from None
    sheets = [notebook, *map(_mapping, _list(notebook.get("worksheets")))]
    raw_cells = [raw for sheet in sheets for raw in _list(sheet.get("cells")) if isinstance(raw, dict)]
    if not raw_cells:
        raise Unreadable("It has no cells.")
    if len(raw_cells) > MAX_CELLS:
        raise Unreadable(f"It has more than the limit of {MAX_CELLS} cells.")
    cells = [_cell(raw) for raw in raw_cells]
    if sum(len(cell.source) for cell in cells if cell.is_code) > MAX_SOURCE_CHARACTERS:
        raise Unreadable(f"It has more than the limit of {MAX_SOURCE_CHARACTERS:,} characters of code.")
    return cells
