"""Interrupts Python code that has had its time, so that feedback can name the line."""

import _thread
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

# An answer with a bare `except:` swallows the first interruption, so it is repeated.
REPEAT_SECONDS = 0.05
# Without a CPU timer the clock on the wall has to do, with room for a busy machine.
WALL_ALLOWANCE = 3


class TimeUp(BaseException):
    pass


@contextmanager
def _cpu_deadline(seconds: float) -> Iterator[None]:
    running = True

    def interrupt(*_: Any) -> None:
        if running:
            raise TimeUp

    signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds, REPEAT_SECONDS)
    try:
        yield
    finally:
        running = False
        signal.setitimer(signal.ITIMER_PROF, 0)


@contextmanager
def _wall_deadline(seconds: float) -> Iterator[None]:
    expired = threading.Event()

    def interrupt() -> None:
        expired.set()
        _thread.interrupt_main()

    timer = threading.Timer(seconds * WALL_ALLOWANCE, interrupt)
    timer.start()
    try:
        yield
    except KeyboardInterrupt as interruption:
        if expired.is_set():
            raise TimeUp().with_traceback(interruption.__traceback__) from None
        raise
    finally:
        timer.cancel()


@contextmanager
def deadline(seconds: float) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield  # Python interrupts only the main thread.
    else:
        with (_cpu_deadline if hasattr(signal, "setitimer") else _wall_deadline)(seconds):
            yield
