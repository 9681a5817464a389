"""Where in the student's cells something happened."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import FrameType

from autograder.checks.plain_values import short_text
from autograder.common.messages import Message, msg
from autograder.engine.extract.cells import Cell


@dataclass(frozen=True)
class Place:
    cell: int
    line: int
    # The top-level function or class. Empty outside one.
    function: str
    code: str

    @property
    def words(self) -> Message:
        if not self.function:
            return msg("line {line} of its cell, `{code}`", line=self.line, code=self.code)
        return msg(
            "line {line} of the cell that defines `{function}`, `{code}`",
            line=self.line,
            function=self.function,
            code=self.code,
        )


def places_among(frames: Iterable[tuple[FrameType, int]], cells: Mapping[str, Cell]) -> list[Place]:
    """Those of the frames that run the student's code, in the same order. `cells` is by file name."""
    places = []
    for frame, line in frames:
        if cell := cells.get(frame.f_code.co_filename):
            outermost = short_text(frame.f_code.co_qualname.partition(".")[0])
            function = outermost if outermost.isidentifier() else ""
            places.append(Place(cell.index, line or 0, function, cell.line(line or 0)))
    return places
