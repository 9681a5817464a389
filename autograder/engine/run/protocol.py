"""What the judge and the student's process say to each other."""

from typing import IO, Annotated, Any, Literal

from msgspec import Meta, Struct

from autograder.checks.plain_values import MAX_TEXT
from autograder.engine.rules import Libraries

# A right answer's results for one exercise take under 200 kB.
MAX_OUTCOME_BYTES = 2 * 2**20
MAX_REPLY_BYTES = MAX_OUTCOME_BYTES + 2**16
MAX_DETAIL = 4 * MAX_TEXT
# The worker's first frame. Whatever happens after it is the notebook's doing.
READY = b"ready"
UNREADABLE_REPLY = "It wrote over its own results, so they could not be read."

ShortText = Annotated[str, Meta(max_length=MAX_TEXT)]
Detail = Annotated[str, Meta(max_length=MAX_DETAIL)]
Names = Annotated[list[ShortText], Meta(max_length=100)]


class Task(Struct):
    """`calls` encodes, for each case, the arguments of each call."""

    name: str
    calls: bytes
    cpu_seconds: float
    # Which of the answer's readings to run.
    reading: int = 0


class Job(Struct):
    cells: list[str]
    exercises: list[str]
    tasks: list[Task]
    libraries: Libraries


class Raised(Struct):
    type_name: ShortText
    detail: Detail


class Outcome(Struct, array_like=True):
    """One case: a value for each call, or the exception that ended it."""

    values: list[Any]
    changed: Names = []
    raised: Raised | None = None


class Reply(Struct):
    """One exercise. Any state but `ran` ended it early, and `detail` says why."""

    state: Literal["ran", "blank", "broken", "library", "limit"]
    # An Outcome for each case, still encoded: the judge may have seen these very bytes before.
    outcomes: bytes = b""
    detail: Detail = ""
    # Other exercises that the answer uses.
    uses: Names = []
    cell: int | None = None
    case: int | None = None
    has_next_reading: bool = False


def write_frame(stream: IO[bytes], data: bytes) -> None:
    stream.write(len(data).to_bytes(4) + data)
    stream.flush()


def read_frame(stream: IO[bytes], limit: int = 2**31) -> bytes:
    """Empty at the end of the stream, and for a frame over the limit."""
    size = int.from_bytes(stream.read(4))
    return stream.read(size) if size <= limit else b""
