"""Spreads judging over the cores. Each judge has a launcher of its own.

On Linux a judge is a forked process. Elsewhere it is a thread, which is enough: there, most of the time goes on
starting a worker.
"""

import gc
import multiprocessing
import queue
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, suppress
from itertools import product
from pathlib import Path
from typing import Any, Self, TypeVar

import psutil
from tqdm import tqdm

from autograder.common.errors import UserError
from autograder.common.messages import Text, msg
from autograder.engine.rules import Rules
from autograder.engine.run.cores import core_count, follow_parent
from autograder.engine.run.launch import Launcher, new_launcher

Item = TypeVar("Item")
Result = TypeVar("Result")

# Importing pandas and SciPy up front pays off from about this many submissions.
PRELOAD_FROM = 4

# Its monitor thread would be running when the judges are forked.
tqdm.monitor_interval = 0

# A judge's work, items and launcher. A forked judge inherits them, so they need not be pickled.
_judge = threading.local()


def _take_a_core(launchers: list[Launcher], index: int) -> None:
    """A judge, its template and its worker only ever take turns.

    Left to move, they often queue behind another judge's worker while their own core stands idle.
    """
    with suppress(OSError, psutil.Error):
        cores = psutil.Process().cpu_affinity()
        # With cores to spare the system knows better which are free.
        if len(cores) == len(launchers):
            psutil.Process().cpu_affinity([cores[index]])
            launchers[index].keep_to_core(cores[index])


def _become_judge(work: Callable[..., Any], items: Sequence[Any], launchers: list[Launcher], unclaimed: Any) -> None:
    index = unclaimed.get()
    if multiprocessing.parent_process():
        follow_parent()
        # A fork copies each page that the collector touches.
        gc.freeze()
        _take_a_core(launchers, index)
    _judge.work, _judge.items, _judge.launcher = work, items, launchers[index]


def _work_on(index: int) -> tuple[int, Any]:
    return index, _judge.work(_judge.launcher, _judge.items[index])


class GradingPool:
    def __init__(self, rules: Rules, private: Sequence[Path], jobs: int | None) -> None:
        self.rules = rules
        self.private = private
        self.jobs = jobs or core_count()
        self.launchers: list[Launcher] = []

    def warm_up(self, amount: int, allowances: Iterable[tuple[str, ...]] = ()) -> None:
        """Starts the launchers that so many submissions need. They get ready while the caller goes on.

        `allowances` are the `allows` of the exercises to grade.
        """
        while len(self.launchers) < min(self.jobs, amount):
            self.launchers.append(new_launcher(self.rules, self.private, preload=amount >= PRELOAD_FROM))
        for allows, launcher in product(allowances, self.launchers):
            launcher.warm_up(allows)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for launcher in self.launchers:
            launcher.close()

    @property
    def missing_confinement(self) -> list[str]:
        return max((launcher.missing for launcher in self.launchers), key=len, default=[])

    def map(self, work: Callable[[Launcher, Item], Result], items: Sequence[Item], doing: Text) -> list[Result]:
        results = dict(self.each(work, items, doing))
        return [results[index] for index in range(len(items))]

    def each(
        self, work: Callable[[Launcher, Item], Result], items: Sequence[Item], doing: Text
    ) -> Iterator[tuple[int, Result]]:
        """Each item's position and result, as soon as it is finished."""
        with closing(self._finished(work, items)) as finished:
            yield from tqdm(finished, str(doing), len(items), leave=False, disable=None, delay=0.5)

    def _finished(
        self, work: Callable[[Launcher, Item], Result], items: Sequence[Item]
    ) -> Generator[tuple[int, Result], None, None]:
        _ = self.missing_confinement  # Read before the fork, while only this process listens to the templates.
        if len(self.launchers) <= 1:
            yield from enumerate(work(self.launchers[0], item) for item in items)
            return
        with self._judges(work, items) as judges:
            try:
                for future in as_completed(judges.submit(_work_on, index) for index in range(len(items))):
                    yield future.result()
            except BaseException as error:
                for judge in multiprocessing.active_children():
                    judge.kill()
                judges.shutdown(cancel_futures=True)
                if isinstance(error, BrokenProcessPool):
                    raise UserError(msg("A grading process was killed. Run the command again to finish.")) from None
                raise

    def _judges(self, work: Callable[..., Any], items: Sequence[Any]) -> Executor:
        forking = multiprocessing.get_context("fork") if sys.platform == "linux" else None
        unclaimed: Any = forking.SimpleQueue() if forking else queue.SimpleQueue()
        for index in range(len(self.launchers)):
            unclaimed.put(index)
        start = (work, items, self.launchers, unclaimed)
        if forking:
            return ProcessPoolExecutor(len(self.launchers), forking, _become_judge, start)
        return ThreadPoolExecutor(len(self.launchers), "judge", _become_judge, start)
