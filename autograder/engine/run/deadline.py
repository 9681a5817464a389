"""Interrupts Python code that has had its time, so that feedback can name the line."""

import _thread
import contextlib
import signal
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from time import sleep as really_sleep
from traceback import walk_stack
from types import FrameType

# An answer with a bare `except:` swallows the first interruption, so it is repeated.
REPEAT_SECONDS = 0.01
# A pause is there for a person to watch, and nobody watches a check.
SHORTENED_SLEEP_SECONDS = 0.001
# Code that asks for more sleep than this would never finish for the student either.
MAX_REQUESTED_SLEEP_SECONDS = 3600

_HAS_CPU_TIMER = hasattr(signal, "setitimer")


class TimeUp(BaseException):
    pass


class Overslept(TimeUp):
    pass


@dataclass
class _Limit:
    # On the clock of `time.process_time`.
    ends_at: float
    sleep_requested: float = 0.0


_limits: list[_Limit] = []


def _seconds_left() -> float:
    return min((limit.ends_at for limit in _limits), default=float("inf")) - time.process_time()


def _interrupt(_signal: int, frame: FrameType | None) -> None:
    # A library that was interrupted while being imported would stay broken for every later answer.
    is_importing = any("importlib._bootstrap" in caller.f_code.co_filename for caller, _ in walk_stack(frame))
    is_tidying_up = frame is not None and frame.f_code.co_filename in (__file__, contextlib.__file__)
    if _seconds_left() <= 0 and not (is_importing or is_tidying_up):
        raise TimeUp


def _watch(outermost: _Limit, signal_number: signal.Signals) -> None:
    """Stands in for the CPU timer, which Windows lacks."""
    while any(limit is outermost for limit in _limits):
        really_sleep(REPEAT_SECONDS)
        if _seconds_left() <= 0:
            _thread.interrupt_main(signal_number)


def _set_timer() -> None:
    if _HAS_CPU_TIMER:
        first = max(_seconds_left(), REPEAT_SECONDS) if _limits else 0
        signal.setitimer(signal.ITIMER_PROF, first, REPEAT_SECONDS)


@contextlib.contextmanager
def deadline(cpu_seconds: float) -> Iterator[None]:
    """Raises TimeUp inside the block. Deadlines nest. Python interrupts only the main thread."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    depth = len(_limits)
    _limits.append(_Limit(time.process_time() + cpu_seconds))
    if not depth:
        signal_number = signal.Signals["SIGBREAK" if hasattr(signal, "SIGBREAK") else "SIGPROF"]
        signal.signal(signal_number, _interrupt)
        if not _HAS_CPU_TIMER:
            _thread.start_new_thread(_watch, (_limits[0], signal_number))
    _set_timer()
    try:
        yield
    finally:
        del _limits[depth:]
        _set_timer()


@contextlib.contextmanager
def off_the_clock() -> Iterator[None]:
    """For importing a library, which takes a moment on one machine and seconds on another."""
    limits, started = list(_limits), time.process_time()
    try:
        yield
    finally:
        for limit in limits:
            limit.ends_at += time.process_time() - started


def shortened_sleep(seconds: float) -> None:
    """Takes the place of `time.sleep` in the worker. What it does sleep counts against the deadlines."""
    # Another thread may need the time.
    slept = seconds if threading.active_count() > 1 else min(seconds, SHORTENED_SLEEP_SECONDS)
    for limit in _limits:
        limit.sleep_requested += seconds
        if limit.sleep_requested > MAX_REQUESTED_SLEEP_SECONDS or slept > _seconds_left():
            raise Overslept
    for limit in _limits:
        limit.ends_at -= slept
    really_sleep(slept)
