"""A place in the student's code, and the findings that point at one."""

from typing import Annotated

from msgspec import Meta, Struct

from autograder.common.messages import Message, Text, msg, sentences
from autograder.engine.results import Finding

_Short = Annotated[str, Meta(max_length=300)]


class Place(Struct, frozen=True):
    line: int
    code: _Short
    # What the cell defines, if it is not the cell that holds the answer.
    other_cell: _Short = ""

    @property
    def words(self) -> Message:
        if self.other_cell:
            return msg("line {line} of the cell that defines `{name}`", line=self.line, name=self.other_cell)
        return msg("line {line}", line=self.line)

    def finding(self, label: str | None, *parts: Text) -> Finding:
        pointer = msg("See `{code}` on {line}.", code=self.code, line=self.words)
        return Finding(label, None if self.other_cell else self.line, sentences(pointer, *parts))
