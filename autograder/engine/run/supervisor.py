"""Gives a job to workers and holds them to the limits, so that one exercise cannot cost another."""

import os
import queue
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress

import psutil
from msgspec.structs import replace

from autograder.engine.run.calls import out_of_time
from autograder.engine.run.launch import Launcher, LaunchError, Worker
from autograder.engine.run.protocol import (
    MAX_REPLY_BYTES,
    READY,
    UNREADABLE_REPLY,
    Job,
    Reply,
    Task,
    read_frame,
    write_frame,
)
from autograder.engine.run.wire_values import decode, encode

POLL_SECONDS = 0.05
# The worker stops itself on time. This is for imports, and for code that cannot be interrupted.
GRACE_CPU_SECONDS = 5
# A thread pool needs a few. Thousands would starve the other jobs of process ids.
MAX_THREADS = 64
MAX_SCRATCH_BYTES = 64 * 2**20
MAX_SCRATCH_FILES = 1000


class _PastLimit(Exception):
    pass


def _exchange(worker: Worker, job: Job, frames: "queue.SimpleQueue[bytes]") -> None:
    """On a thread, because a pipe cannot be read with a timeout on every system."""
    with suppress(OSError), worker.replies:
        with worker.jobs:
            write_frame(worker.jobs, encode(job))
        for _ in range(1 + len(job.tasks)):
            frames.put(read_frame(worker.replies, MAX_REPLY_BYTES))
    frames.put(b"")


class _Watch:
    def __init__(self, launcher: Launcher, worker: Worker, job: Job) -> None:
        self.launcher = launcher
        self.pid = worker.pid
        self.frames: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=_exchange, args=(worker, job, self.frames), daemon=True).start()

    def next_frame(self, task: Task) -> bytes:
        """Counts CPU time, and time asleep, but not time spent waiting for a busy machine."""
        first_cpu, last_cpu, asleep = None, 0.0, 0.0
        while True:
            with suppress(queue.Empty):
                return self.frames.get(timeout=POLL_SECONDS)
            with suppress(psutil.Error):
                # On Windows a virtual environment's python.exe starts the real one as its child.
                process = psutil.Process(self.pid)
                process = (process.children() or [process])[0] if sys.platform == "win32" else process
                with process.oneshot():
                    cpu = sum(process.cpu_times()[:2])
                    # Only Linux tells a sleeping process from one that is waiting for a core.
                    waiting = cpu == last_cpu and (
                        sys.platform != "linux" or process.status() == psutil.STATUS_SLEEPING
                    )
                    self._check_resources(process)
                first_cpu, last_cpu = cpu if first_cpu is None else first_cpu, cpu
                asleep += POLL_SECONDS * waiting
                if cpu - first_cpu > task.cpu_seconds + GRACE_CPU_SECONDS:
                    raise _PastLimit(out_of_time(task))
            if asleep > task.cpu_seconds + GRACE_CPU_SECONDS:
                raise _PastLimit("It waited so long that it was stopped. Look for `sleep` or a wait that never ends.")

    def _check_resources(self, process: psutil.Process) -> None:
        # Linux has a limit of its own, which lets the worker name the line.
        if sys.platform != "linux" and process.memory_info().rss > self.launcher.rules.limits.memory_bytes:
            raise _PastLimit("It ran out of memory. Look for an array or list that grows without end.")
        if process.num_threads() > MAX_THREADS:
            raise _PastLimit(f"It started more than {MAX_THREADS} threads.")
        with suppress(OSError):
            sizes = [entry.stat().st_size for entry in os.scandir(self.launcher.scratch)]
            if len(sizes) > MAX_SCRATCH_FILES or sum(sizes) > MAX_SCRATCH_BYTES:
                raise _PastLimit("It wrote too much to files.")


def _crash(exit_code: int) -> Reply:
    names = {-number.value: number.name for number in signal.Signals if number.name != "SIGKILL"}
    how = f" ({names[exit_code]})" if exit_code in names else ""
    return Reply("broken", detail=f"Python crashed or was made to exit while this answer ran{how}.")


def _run_until_trouble(launcher: Launcher, job: Job) -> tuple[list[Reply], int]:
    """The replies up to a crash or a limit, and the exit code. Such a worker may be in any state, so it is ended."""
    worker = launcher.start()
    replies: list[Reply] = []
    started = False
    try:
        watch = _Watch(launcher, worker, job)
        started = watch.next_frame(job.tasks[0]) == READY
        for task in job.tasks if started else ():
            if not (frame := watch.next_frame(task)):
                break
            replies.append(decode(frame, Reply))
            if replies[-1].state == "limit":
                break
    except _PastLimit as limit:
        replies.append(Reply("limit", detail=str(limit)))
    except ValueError:
        replies.append(Reply("broken", detail=UNREADABLE_REPLY))
    finally:
        exit_code = worker.stop()
    if not started:
        raise LaunchError(f"The process for students' code did not start (exit code {exit_code}).")
    return replies, exit_code


def run_job(launcher: Launcher, job: Job) -> Iterator[Reply]:
    """One reply for each task, whatever the student's code does."""
    while job.tasks:
        replies, exit_code = _run_until_trouble(launcher, job)
        if not replies:
            # A crash counts only if it repeats in a fresh worker, so that it is not another answer's or the system's.
            replies, exit_code = _run_until_trouble(launcher, job)
        yield from replies or [_crash(exit_code)]
        job = replace(job, tasks=job.tasks[max(len(replies), 1) :])
