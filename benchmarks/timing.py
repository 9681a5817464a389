"""Wall time, CPU time and memory of whole commands."""

import os
import resource
import subprocess
import sysconfig
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

ENVIRONMENT = os.environ | {"PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])}
MEMORY_POLL_SECONDS = 0.5


@dataclass(frozen=True)
class Time:
    wall: float
    cpu: float

    def __truediv__(self, amount: float) -> "Time":
        return Time(self.wall / amount, self.cpu / amount)


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _start(command: str, cwd: Path) -> subprocess.Popen[bytes]:
    with (cwd / "benchmark.log").open("ab") as log:
        return subprocess.Popen(command, shell=True, cwd=cwd, env=ENVIRONMENT, stdout=log, stderr=log)


def _finish(process: subprocess.Popen[bytes], cwd: Path, codes: Sequence[int] = (0,)) -> None:
    if process.wait() not in codes:
        raise RuntimeError(f"{process.args!r} failed:\n{(cwd / 'benchmark.log').read_text()[-2000:]}")


def timed(command: str, cwd: Path, codes: Sequence[int] = (0,)) -> Time:
    wall, cpu = time.perf_counter(), _children_cpu()
    _finish(_start(command, cwd), cwd, codes)
    return Time(time.perf_counter() - wall, _children_cpu() - cpu)


def timed_with_memory(command: str, cwd: Path) -> tuple[float, float]:
    """Wall seconds, and the peak PSS of all its processes together in MiB."""
    start, peak = time.perf_counter(), 0
    process = _start(command, cwd)
    while process.poll() is None:
        total = 0
        with suppress(psutil.Error):
            for member in [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]:
                with suppress(psutil.Error):
                    total += member.memory_full_info().pss
        peak = max(peak, total)
        with suppress(subprocess.TimeoutExpired):
            process.wait(MEMORY_POLL_SECONDS)
    _finish(process, cwd)
    return time.perf_counter() - start, peak / 2**20
