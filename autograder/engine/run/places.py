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


def _line_before(frame: FrameType) -> int:
    """The jump back to the top of a loop has no line of its own, and an endless loop is often stopped there."""
    earlier = [line for start, _, line in frame.f_code.co_lines() if line and start <= frame.f_lasti]
    return earlier[-1] if earlier else frame.f_code.co_firstlineno


def places_among(frames: Iterable[tuple[FrameType, int]], cells: Mapping[str, Cell]) -> list[Place]:
    """Those of the frames that run the student's code, in the same order. `cells` is by file name."""
    places = []
    for frame, line in frames:
        if cell := cells.get(frame.f_code.co_filename):
            outermost = short_text(frame.f_code.co_qualname.partition(".")[0])
            function = outermost if outermost.isidentifier() else ""
            number = line or _line_before(frame)
            places.append(Place(cell.index, number, function, cell.line(number)))
    return places
