"""The known wrong answers to one exercise, as tables of what each gives for each case.

There is a table for answers with one slip, one for those with two, and so on. The instructor's copy works out an entry
when it is first asked for. The handout has the same tables as data, and so holds no code.
"""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count

import numpy as np
from msgspec import Struct

Labels = tuple[str, ...]
# Given the positions of some cases and some answers, their sketches, with a row for each case.
Sketching = Callable[[Sequence[int], Sequence[int]], np.ndarray]


class RecordedTable(Struct):
    # The positions of the cases that it covers.
    cases: list[int]
    # A line for each answer, with tabs between its labels. This and the sketches are compressed.
    labels: bytes
    sketches: bytes


class Table:
    """Sketches, with a row for each case and a column for each answer."""

    def __init__(self, labels: list[Labels], cases: Sequence[int], sketch_type: np.dtype, work_out: Sketching) -> None:
        self.labels = labels
        self.cases = np.array(cases, dtype=int)
        self._work_out = work_out
        self._known = np.zeros((max(cases, default=0) + 1, len(labels)), sketch_type)
        self._is_missing = np.full(self._known.shape, True)

    def sketches(self, cases: np.ndarray, answers: np.ndarray) -> np.ndarray:
        is_missing = self._is_missing[cases[:, None], answers]
        if is_missing.any():
            rows, columns = cases[is_missing.any(axis=1)], answers[is_missing.any(axis=0)]
            self._known[rows[:, None], columns] = self._work_out(rows.tolist(), columns.tolist())
            self._is_missing[rows[:, None], columns] = False
        return self._known[cases[:, None], answers]

    def record(self, cases: list[int]) -> RecordedTable:
        sketches = self.sketches(np.array(cases, dtype=int), np.arange(len(self.labels)))
        labels = "\n".join("\t".join(labels) for labels in self.labels)
        return RecordedTable(cases, zlib.compress(labels.encode()), zlib.compress(sketches.tobytes()))

    @classmethod
    def replay(cls, recorded: RecordedTable, sketch_type: np.dtype) -> "Table":
        labels = [tuple(line.split("\t")) for line in zlib.decompress(recorded.labels).decode().split("\n")]
        stored = np.frombuffer(zlib.decompress(recorded.sketches), sketch_type).reshape(-1, len(labels))

        def look_up(cases: Sequence[int], answers: Sequence[int]) -> np.ndarray:
            return stored[np.searchsorted(recorded.cases, cases)[:, None], answers]

        return cls(labels, recorded.cases, sketch_type, look_up)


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
