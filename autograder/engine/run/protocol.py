"""What the judge and the student's process say to each other.

The judge sends a Job, and the worker answers READY. From then on each Task gets one Reply.
"""

from typing import IO, Annotated, Any, Literal

from msgspec import Meta, Struct

from autograder.checks.plain_values import MAX_TEXT
from autograder.common.messages import FIELD, Message, Text, msg
from autograder.engine.results import Finding
from autograder.engine.rules import Libraries

# A right answer's results for one exercise take under 200 kB.
MAX_OUTCOME_BYTES = 2 * 2**20
MAX_REPLY_BYTES = MAX_OUTCOME_BYTES + 2**16
# Characters in one explanation, once its fields are filled in.
MAX_DETAIL = 10 * MAX_TEXT
# Sentences inside sentences, as the worker's own explanations nest them.
MAX_DETAIL_DEPTH = 12
# A frame starts with its length.
HEADER_BYTES = 4
# The worker's first frame. Whatever happens after it is the notebook's doing.
READY = b"ready"
UNREADABLE_REPLY = msg("It wrote over its own results, so they could not be read.")

ShortText = Annotated[str, Meta(max_length=MAX_TEXT)]
Names = Annotated[list[ShortText], Meta(max_length=100)]


def _length(text: Text | float, depth: int = 0) -> int:
    """Found without filling it in, since a field that is used many times at many depths would fill the memory."""
    if not isinstance(text, Message):
        return len(str(text))
    if depth > MAX_DETAIL_DEPTH:
        return MAX_DETAIL + 1
    lengths = {name: _length(value, depth + 1) for name, value in text.fields.items()}
    templates = (text.template, text.plural)
    return max(len(words) + sum(lengths.get(name, 0) for name, _ in FIELD.findall(words)) for words in templates)


def bounded(text: Text) -> Text:
    """A worker's words, unless there are more than any explanation has."""
    return text if _length(text) <= MAX_DETAIL else msg("Its error message is too long to show.")


class Job(Struct):
    """One submission."""

    # The lesson's set-up, then the student's own cells.
    cells: list[str]
    exercises: list[str]
    libraries: Libraries
    # Bound by the lesson's own cells, which are not run. Only for explaining a NameError.
    supplied_names: list[str] = []
    # Whether the cells are what a kernel ran, in that order, and not a notebook.
    is_history: bool = False
    # For the self-check, which refuses what works here but would not work in grading.
    newer_in_grading: list[str] = []
    older_python_in_grading: tuple[int, int] | None = None


class Task(Struct):
    """One exercise, on some cases."""

    name: str
    # Encodes, for each case, the arguments of each call.
    calls: bytes
    cpu_seconds: float
    # An `extract.programs.Reading`.
    reading: int = 0
    seed: int = 0
    keep_prints: bool = False
    # A question for `explain/probes.py`, whose answer comes back in place of the outcomes.
    probe: bytes = b""
    driver: Any = None
    allows: tuple[str, ...] = ()
    refuses: tuple[str, ...] = ()
    # Whether to answer "same" if the reading runs no other statements than an earlier one.
    only_if_new: bool = False
    # The student's functions that have run out of time already. The session fills this in.
    stuck: list[str] = []


class Raised(Struct):
    type_name: ShortText
    detail: Text

    def __post_init__(self) -> None:
        self.detail = bounded(self.detail)


class Outcome(Struct, array_like=True):
    """One case: a value for each call, or the exception that ended it."""

    values: list[Any]
    changed: Names = []
    raised: Raised | None = None


class Reply(Struct, omit_defaults=True):
    """To one task. Any state but `ran` ended it early, and `detail` says why."""

    state: Literal["ran", "blank", "broken", "library", "limit", "same"]
    # An Outcome for each case, still encoded: the judge may have seen these very bytes before.
    outcomes: bytes = b""
    # With `ran`, something about the notebook that is worth saying if the answer fails.
    detail: Text = ""
    # Causes that show in the code alone.
    findings: Annotated[list[Finding], Meta(max_length=10)] = []
    # Why the answer may work on other versions of Python or its libraries.
    doubt: Text = ""
    # Other exercises that the answer uses.
    uses: Names = []
    cell: int | None = None
    case: int | None = None
    code_digest: ShortText = ""
    printed: Annotated[str, Meta(max_length=MAX_DETAIL)] = ""
    # Whether it drew random numbers.
    random: bool = False
    # Whether the statements that were left out plainly could not matter.
    is_self_contained: bool = False
    # The student's functions that were running when the time ran out.
    stuck: Names = []

    def __post_init__(self) -> None:
        self.detail, self.doubt = bounded(self.detail), bounded(self.doubt)
        self.findings = [Finding(f.label and f.label[:MAX_TEXT], f.line, bounded(f.text)) for f in self.findings]


def framed(data: bytes) -> bytes:
    return len(data).to_bytes(HEADER_BYTES) + data


def write_frame(stream: IO[bytes], data: bytes) -> None:
    stream.write(framed(data))
    stream.flush()


def read_frame(stream: IO[bytes], limit: int = 2**31) -> bytes:
    """Empty at the end of the stream, and for a frame over the limit."""
    size = int.from_bytes(stream.read(HEADER_BYTES))
    return stream.read(size) if size <= limit else b""
