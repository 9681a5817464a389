"""Spreads work over the cores. Each lane is a judging process with a launcher of its own."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from pathlib import Path
from typing import Any, Self, TypeVar

from tqdm import tqdm

from autograder.common.errors import UserError
from autograder.engine.rules import Rules
from autograder.engine.run.launch import Launcher, new_launcher

Item = TypeVar("Item")
Result = TypeVar("Result")

# Importing pandas and SciPy up front pays off from about this many submissions.
PRELOAD_FROM = 4

# Its monitor thread would be running when lanes are forked.
tqdm.monitor_interval = 0

# In a lane: what it inherited from the fork, which therefore need not be pickled.
_lane: dict[str, Any] = {}


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _enter_lane(work: Callable[..., Any], items: Sequence[Any], launchers: list[Launcher], free: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    _lane.update(work=work, items=items, launcher=launchers[free.get()])


def _work_on(index: int) -> Any:
    return _lane["work"](_lane["launcher"], _lane["items"][index])


class GradingPool:
    def __init__(self, rules: Rules, private: Sequence[Path], jobs: int | None) -> None:
        self.rules = rules
        self.private = private
        self.jobs = (jobs or len(os.sched_getaffinity(0))) if sys.platform == "linux" else 1
        self.launchers: list[Launcher] = []

    def warm_up(self, amount: int) -> None:
        """Starts the launchers that so many submissions need. They get ready while the caller goes on."""
        while len(self.launchers) < min(self.jobs, amount):
            self.launchers.append(new_launcher(self.rules, self.private, preload=amount >= PRELOAD_FROM))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for launcher in self.launchers:
            launcher.close()

    @property
    def missing_confinement(self) -> list[str]:
        return max((launcher.missing for launcher in self.launchers), key=len, default=[])

    def map(self, work: Callable[[Launcher, Item], Result], items: Sequence[Item], doing: str) -> list[Result]:
        results = {}
        with closing(self._each(work, items)) as finished:  # type: ignore[type-var]
            for index, result in tqdm(finished, doing, len(items), leave=False, disable=None, delay=0.5):
                results[index] = result
        return [results[index] for index in range(len(items))]

    def _each(self, work: Callable[[Launcher, Item], Result], items: Sequence[Item]) -> Iterator[tuple[int, Result]]:
        _ = self.missing_confinement  # Read before the fork, while only this process listens to the templates.
        if len(self.launchers) <= 1:
            yield from enumerate(work(self.launchers[0], item) for item in items)
            return
        context = multiprocessing.get_context("fork")
        free = context.SimpleQueue()
        for index in range(len(self.launchers)):
            free.put(index)
        with ProcessPoolExecutor(
            len(self.launchers), context, _enter_lane, (work, items, self.launchers, free)
        ) as pool:
            try:
                futures = {pool.submit(_work_on, index): index for index in range(len(items))}
                for future in as_completed(futures):
                    yield futures[future], future.result()
            except BaseException as error:
                for lane in context.active_children():
                    lane.kill()
                if isinstance(error, BrokenProcessPool):
                    raise UserError("A grading process was killed. Run the command again to finish.") from None
                raise
