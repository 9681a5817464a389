"""The known wrong answers to one exercise, as tables of what each gives for each case.

There is a table for answers with one slip, one for those with two, and so on. The instructor's copy works out an entry
when it is first asked for. The handout has the same tables as data, and so holds no code.
"""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from msgspec import Struct

Labels = tuple[str, ...]
# Given the positions of some cases and some answers, their sketches, with a row for each case.
Sketching = Callable[[Sequence[int], Sequence[int]], np.ndarray]


class RecordedTable(Struct):
    # A line for each answer, with tabs between its labels. Both fields are compressed.
    labels: bytes
    sketches: bytes


@dataclass
class Table:
    # For each answer.
    labels: list[Labels]
    # A row for each of the first so many cases, and a column for each answer.
    known: np.ndarray
    # None for a recorded table.
    work_out: Sketching | None = None

    def __post_init__(self) -> None:
        self._is_missing = np.full(self.known.shape, self.work_out is not None)

    @property
    def case_count(self) -> int:
        return len(self.known)

    def sketches(self, cases: np.ndarray, answers: np.ndarray) -> np.ndarray:
        is_missing = self._is_missing[cases[:, None], answers]
        if self.work_out and is_missing.any():
            rows, columns = cases[is_missing.any(axis=1)], answers[is_missing.any(axis=0)]
            self.known[rows[:, None], columns] = self.work_out(rows.tolist(), columns.tolist())
            self._is_missing[rows[:, None], columns] = False
        return self.known[cases[:, None], answers]

    def record(self, case_count: int) -> RecordedTable:
        cases = np.arange(min(case_count, self.case_count))
        sketches = self.sketches(cases, np.arange(len(self.labels)))
        labels = "\n".join("\t".join(labels) for labels in self.labels)
        return RecordedTable(zlib.compress(labels.encode()), zlib.compress(sketches.tobytes()))

    @classmethod
    def replay(cls, recorded: RecordedTable, sketch_type: np.dtype) -> "Table":
        labels = [tuple(line.split("\t")) for line in zlib.decompress(recorded.labels).decode().split("\n")]
        return cls(labels, np.frombuffer(zlib.decompress(recorded.sketches), sketch_type).reshape(-1, len(labels)))


class WrongAnswers:
    def __init__(self, explanations: dict[str, str] | None = None, tables: Iterable[Table] = ()) -> None:
        # By label, symptoms included.
        self.explanations = explanations or {}
        self._made: list[Table] = []
        self._to_make = iter(tables)

    def tables(self) -> Iterator[Table]:
        """Fewest slips first. Each is made when a search first gets as far."""
        for position in count():
            if position == len(self._made):
                if (table := next(self._to_make, None)) is None:
                    return
                self._made.append(table)
            yield self._made[position]
