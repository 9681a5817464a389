"""Uses the machine's cores for trusted work that needs no worker."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Enough that the cores finish together, and few enough that handing them out costs nothing.
CHUNKS_PER_CORE = 32

# In a forked process. It inherits them, so they need not be pickled.
_tasks: list[Callable[[], Any]] = []


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def follow_parent() -> None:
    """For a process in a pool: it leaves Ctrl-C to its parent, and ends if that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _start(tasks: Sequence[Callable[[], Any]]) -> None:
    follow_parent()
    _tasks[:] = tasks


def _run_task(index: int) -> Any:
    return _tasks[index]()


def map_on_cores(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """Only the results come back, so `work` must not be called for what it changes. One core serves outside Linux."""
    count = min(core_count(), len(items))
    if sys.platform != "linux" or count <= 1:
        return list(map(work, items))
    tasks = [partial(work, item) for item in items]
    with ProcessPoolExecutor(count, multiprocessing.get_context("fork"), partial(_start, tasks)) as pool:
        return list(pool.map(_run_task, range(len(items)), chunksize=1 + len(items) // (CHUNKS_PER_CORE * count)))
