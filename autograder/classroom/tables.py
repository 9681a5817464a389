"""Reads a table as people save it: CSV with any usual separator, or xlsx, with the header anywhere near the top."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from autograder.common.errors import UserError
from autograder.common.text import decode_text

# A gradebook of 10,000 students and 100 assignments is about 10 MiB.
MAX_TABLE_BYTES = 32 * 2**20
MAX_WORKBOOK_BYTES = 256 * 2**20
HEADER_SEARCH_ROWS = 30
_SEPARATORS = ",;\t|"


def squash(text: str) -> str:
    """Without case, width, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


def id_key(text: str) -> str:
    """Equal for an id before and after a spreadsheet has taken it for a number."""
    text = unicodedata.normalize("NFKC", text).strip().lstrip("'").casefold()
    number = re.fullmatch(r"(?:participant ?|参加者 ?)?(\d+|\d{1,3}(?:[, ]\d{3})+)(?:[.,]0{1,2})?", text)
    return re.sub(r"^0+(?=\d)|\D", "", number[1]) if number else text


@dataclass
class Table:
    path: Path
    rows: list[list[str]]
    header_row: int
    separator: str = ","
    line_end: str = "\r\n"
    byte_order_mark: bool = False

    @property
    def header(self) -> list[str]:
        return self.rows[self.header_row]

    @property
    def body(self) -> list[list[str]]:
        """Without empty rows and repeats of the header."""
        return [row for row in self.rows[self.header_row + 1 :] if "".join(row).strip() and row != self.header]

    def columns(self, names: Collection[str]) -> list[int]:
        """In the order of `names`."""
        return [index for name in names for index, heading in enumerate(self.header) if squash(heading) == name]

    def to_csv(self) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator, lineterminator=self.line_end).writerows(self.rows)
        return text.getvalue().encode("utf-8-sig" if self.byte_order_mark else "utf-8")


def cell(row: list[str], column: int) -> str:
    return row[column].strip() if column < len(row) else ""


def _worksheets(path: Path) -> list[Table]:
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(info.file_size for info in archive.infolist()) > MAX_WORKBOOK_BYTES:
                raise ValueError(f"it unpacks to more than the limit of {MAX_WORKBOOK_BYTES // 2**20} MiB")
        sheets = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), read_only=True, data_only=True).worksheets
        return [
            Table(path, [["" if v is None else str(v) for v in row] for row in sheet.values], 0) for sheet in sheets
        ]
    except Exception as error:  # openpyxl has no exception of its own for a damaged file.
        raise UserError(f"{path} cannot be read as an xlsx workbook: {error}.") from None


def _readings(path: Path) -> list[Table]:
    data = path.read_bytes()
    text = decode_text(data)
    if not text.strip() or "\0" in text:
        raise UserError(f"{path} is empty or is not text. Save it as CSV UTF-8, or as xlsx.")
    line_end, marked = "\r\n" if "\r\n" in text else "\n", data.startswith("\ufeff".encode())
    csv.field_size_limit(MAX_TABLE_BYTES)
    return [
        Table(
            path,
            list(csv.reader(io.StringIO(text, newline=""), delimiter=separator)),
            0,
            separator,
            line_end,
            marked,
        )
        for separator in _SEPARATORS
    ]


def read_table(path: Path, headings: Collection[str], wanted: str) -> Table:
    """The separator, worksheet and header row are those that give the most of `headings`."""
    if path.stat().st_size > MAX_TABLE_BYTES:
        raise UserError(f"{path} is larger than the limit of {MAX_TABLE_BYTES // 2**20} MiB.")
    candidates = [
        (sum(squash(heading) in headings for heading in row), len(row), table, index)
        for table in (_worksheets if zipfile.is_zipfile(path) else _readings)(path)
        for index, row in enumerate(table.rows[:HEADER_SEARCH_ROWS])
    ]
    recognised, _, table, index = max(candidates, key=lambda candidate: candidate[:2], default=(0, 0, None, 0))
    if not recognised or table is None:
        raise UserError(f"{path} has no header row with {wanted}.")
    table.header_row = index
    for row in table.body:
        # A comma typed into a name, or a quote left open, shifts the cells after it.
        if "".join(row[len(table.header) :]).strip():
            raise UserError(f"{path}: row {table.rows.index(row) + 1} has more cells than the header: {row}.")
    return table
