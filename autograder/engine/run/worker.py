"""The student's process: reads one job, and replies once for each exercise."""

import os
import random
from typing import IO

import numpy as np
import numpy.random.bit_generator

from autograder.engine.extract.answers import NotebookCode
from autograder.engine.extract.cells import rejoined
from autograder.engine.run.calls import run_task
from autograder.engine.run.protocol import READY, Job, read_frame, write_frame
from autograder.engine.run.wire_values import decode, encode


def silence_standard_streams() -> None:
    null = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(null, stream)
    os.close(null)


def _fix_randomness() -> None:
    """An answer that draws without a seed still gets fresh numbers on each call, but the same grade each run."""
    random.seed(0)
    np.random.seed(0)
    numpy.random.bit_generator.randbits = random.Random(0).getrandbits  # type: ignore[attr-defined]


def serve(jobs: IO[bytes], replies: IO[bytes]) -> None:
    job = decode(read_frame(jobs), Job)
    write_frame(replies, READY)
    notebook = NotebookCode(rejoined(job.cells), job.exercises)
    for task in job.tasks:
        _fix_randomness()
        write_frame(replies, encode(run_task(notebook, task, job.libraries)))


if __name__ == "__main__":
    with open(os.dup(0), "rb") as job_stream, open(os.dup(1), "wb") as reply_stream:
        silence_standard_streams()
        serve(job_stream, reply_stream)
