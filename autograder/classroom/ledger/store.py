"""The results folder on disk."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec
from filelock import FileLock, Timeout

from autograder.classroom.ledger.model import FORMAT, Record
from autograder.common.errors import UserError
from autograder.common.files import digest, write_atomically

Stored = TypeVar("Stored", bound=msgspec.Struct)
Records = dict[tuple[str, str], Record]

MAX_FOLDER_NAME_BYTES = 200
_UNSAFE = re.compile(r'[/\\:*?"<>|]|^\.|[. ]$|^(?i:con|prn|aux|nul|com\d|lpt\d)$' if os.name == "nt" else r"[/\\]|^\.")


class _Versioned(msgspec.Struct):
    format: int


def folder_name(student: str) -> str:
    """The student's id, unless that cannot be a folder's name."""
    safe = _UNSAFE.sub("_", student).encode()[:MAX_FOLDER_NAME_BYTES].decode(errors="ignore")
    return student if safe == student and student else f"{safe}-{digest(student)[:8]}"


class Damaged(UserError):
    pass


class ResultsFolder:
    def __init__(self, root: Path) -> None:
        self.root = root

    @classmethod
    def existing(cls, root: Path) -> "ResultsFolder":
        # People also name the results/ folder inside it.
        for candidate in (root, root.parent if root.name == "results" else root):
            if any(candidate.glob("results/*/*.json")):
                return cls(candidate)
        raise UserError(f"{root} holds no results. Give the folder that `svmlab grade --out` wrote.")

    @contextmanager
    def locked(self) -> Iterator[None]:
        self.root.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.root / ".lock")
        try:
            lock.acquire(timeout=1)
        except Timeout:
            print(f"Waiting for another svmlab command to finish with {self.root} ...", file=sys.stderr)
            lock.acquire()
        try:
            for pattern in (".*.partial", "*/*/.*.partial"):
                for leftover in self.root.glob(pattern):
                    leftover.unlink()
            yield
        finally:
            lock.release()

    def path_of(self, record: Record, folder: str, suffix: str) -> Path:
        # In UTF-8 whatever the locale, so that every run finds the same folder.
        return self.root / folder / os.fsdecode(folder_name(record.student).encode()) / (record.assignment + suffix)

    def read(self, path: Path, kind: type[Stored]) -> Stored:
        data = path.read_bytes()
        try:
            if msgspec.json.decode(data, type=_Versioned).format > FORMAT:
                raise UserError(f"{path} was written by a newer svmlab. Upgrade this one.")
            return msgspec.json.decode(data, type=kind)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise Damaged(f"{path} is damaged ({error}).") from None

    def load(self, name: str, kind: type[Stored]) -> Stored:
        return self.read(self.root / name, kind) if (self.root / name).exists() else kind()

    def write(self, path: Path, value: msgspec.Struct, *, durable: bool = False) -> None:
        write_atomically(path, msgspec.json.format(msgspec.json.encode(value), indent=1) + b"\n", durable=durable)

    def save_record(self, record: Record) -> None:
        self.write(self.path_of(record, "results", ".json"), record)

    def records(self, *, skip_damaged: bool = False) -> Records:
        records = {}
        for path in self.root.glob("results/*/*.json"):
            try:
                record = self.read(path, Record)
                records[record.student, record.assignment] = record
            except Damaged as error:
                if not skip_damaged:
                    raise UserError(f"{error} Grade that student's work again.") from None
                print(
                    f"{ascii(str(path))} is damaged. It is replaced if that work is graded now.",
                    file=sys.stderr,
                )
        return records
