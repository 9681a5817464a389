"""Talks to one worker, and holds it to the limits that it cannot be trusted to keep itself."""

import os
import sys
from contextlib import suppress

import psutil

from autograder.common.messages import Text, msg
from autograder.engine.rules import Limits
from autograder.engine.run.channel import open_channel
from autograder.engine.run.launch import Worker
from autograder.engine.run.past_limits import out_of_memory, out_of_time, waited_too_long

POLL_SECONDS = 0.05
# The worker stops itself on time. This is for imports and loading, and for code that cannot be interrupted.
GRACE_CPU_SECONDS = 5
# A thread pool needs a few. Thousands would starve the other jobs of process ids.
MAX_THREADS = 64
MAX_SCRATCH_BYTES = 64 * 2**20
MAX_SCRATCH_FILES = 1000
# The process has gone, or the system has no such figure.
_CANNOT_TELL = (psutil.Error, OSError)


class PastLimit(Exception):
    def __init__(self, text: Text, *, is_time: bool = False) -> None:
        self.text = text
        self.is_time = is_time


class Supervisor:
    def __init__(self, worker: Worker, limits: Limits) -> None:
        self.worker = worker
        self.limits = limits
        self._channel = open_channel(worker.requests, worker.replies)

    def stop(self) -> int:
        """Gives the worker's exit code."""
        try:
            return self.worker.stop()
        finally:
            self._channel.close()

    def exchange(self, request: bytes, cpu_seconds: float) -> bytes:
        """Empty if the worker has died. Counts CPU time and time asleep, but not time spent waiting for a core."""
        self._channel.send(request)
        first_cpu, last_cpu, asleep = None, 0.0, 0.0
        while (reply := self._channel.receive(POLL_SECONDS)) is None:
            with suppress(*_CANNOT_TELL):
                process = self._process()
                with process.oneshot():
                    cpu = sum(process.cpu_times()[:2])
                    # Only Linux tells a sleeping process from one that is waiting for a core.
                    if cpu == last_cpu and (sys.platform != "linux" or process.status() == psutil.STATUS_SLEEPING):
                        asleep += POLL_SECONDS
                    self._check_resources(process)
                first_cpu = cpu if first_cpu is None else first_cpu
                last_cpu = cpu
                if cpu - first_cpu > cpu_seconds + GRACE_CPU_SECONDS:
                    raise PastLimit(out_of_time(cpu_seconds), is_time=True)
            if asleep > cpu_seconds + GRACE_CPU_SECONDS:
                raise PastLimit(waited_too_long(), is_time=True)
        return reply

    def _process(self) -> psutil.Process:
        process = psutil.Process(self.worker.pid)
        if sys.platform == "win32":
            # A virtual environment's python.exe starts the real one as its child.
            with suppress(*_CANNOT_TELL):
                return next((child for child in process.children() if "python" in child.name().lower()), process)
        return process

    def _check_resources(self, process: psutil.Process) -> None:
        with suppress(*_CANNOT_TELL):
            # Linux has a limit of its own, which lets the worker name the line.
            if sys.platform != "linux" and process.memory_info().rss > self.limits.memory_bytes:
                raise PastLimit(out_of_memory())
        with suppress(*_CANNOT_TELL):
            if process.num_threads() > MAX_THREADS:
                raise PastLimit(msg("It started more than {count} threads.", count=MAX_THREADS))
        with suppress(OSError):
            sizes = [entry.stat().st_size for entry in os.scandir(self.worker.scratch)]
            if len(sizes) > MAX_SCRATCH_FILES or sum(sizes) > MAX_SCRATCH_BYTES:
                raise PastLimit(msg("It wrote too much to files."))
