"""Starts workers: as confined forks of a template on Linux, and as plain processes elsewhere."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, Any

import psutil

import autograder
from autograder.common.errors import UserError
from autograder.common.messages import msg
from autograder.engine.rules import Rules
from autograder.engine.run.preloading import stage_for, stages_of

CONTROL_MESSAGE_BYTES = 2**16
# What Python and NumPy need in order to start. Nothing else of the instructor's environment is passed on.
_INHERITED_VARIABLES = (
    "LD_LIBRARY_PATH",
    "OPENBLAS_CORETYPE",
    "OPENBLAS_L2_SIZE",
    "PYTHONHOME",
    "SYSTEMROOT",
    # conda's Python finds its DLLs there.
    *(["PATH"] if sys.platform == "win32" else []),
)
_THREAD_VARIABLES = ("MKL_NUM_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
# Tiny arrays gain nothing from threads, which would use up CPU time by waiting.
SINGLE_THREADED = dict.fromkeys(_THREAD_VARIABLES, "1")
_TEMPLATE_ENDED = msg("The process that starts students' code has ended. Run the command again to finish.")


class LaunchError(UserError):
    """A worker could not be started or stopped. Never the student's fault."""


@dataclass
class Worker:
    pid: int
    requests: IO[bytes]
    replies: IO[bytes]
    # Its working folder.
    scratch: Path
    # Ends the process and gives its exit code.
    stop: Callable[[], int]


def _start_module(module: str, scratch: Path, *arguments: str, **streams: Any) -> subprocess.Popen[bytes]:
    # A kernel has the notebook's folder on its path, where a student's own random.py must not replace Python's.
    outer_path = [entry for entry in sys.path if os.path.isabs(entry) and Path(entry) != Path.cwd()]
    import_path = [*outer_path, str(Path(autograder.__file__).parents[1])]
    environment = {name: os.environ[name] for name in _INHERITED_VARIABLES if name in os.environ}
    environment |= SINGLE_THREADED | dict.fromkeys(("HOME", "TEMP", "TMPDIR", "USERPROFILE"), str(scratch))
    environment |= {"PYTHONHASHSEED": "0", "PYTHONPATH": os.pathsep.join(import_path), "PYTHONUTF8": "1"}
    # Apart from the terminal, so that Ctrl-C cannot look like a crash of the student's code.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        env=environment,
        cwd=scratch,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        **streams,
    )


def _new_scratch() -> Path:
    return Path(tempfile.mkdtemp(prefix="svmlab-")).resolve()


class Launcher:
    """Starts a new interpreter for each worker, without confinement. Works on any system.

    Python and NumPy take longer to start than a check takes, so `spares` are kept started.
    """

    def __init__(self, rules: Rules, *, preload: Iterable[str] = (), spares: int = 0) -> None:
        self.rules = rules
        self.preload = list(preload)
        self.spares = spares
        self._started: dict[tuple[str, ...], deque[Worker]] = defaultdict(deque)

    @cached_property
    def missing(self) -> list[str]:
        """The means of confinement that this system lacks."""
        return ["Landlock", "seccomp"]

    def warm_up(self, allows: tuple[str, ...] = ()) -> None:
        """Returns at once, while the next worker for an exercise with these libraries gets ready."""
        while len(self._started[allows]) < self.spares:
            self._started[allows].append(self._new_worker(allows))

    def start(self, allows: tuple[str, ...] = (), cells: Sequence[str] = ()) -> Worker:
        """`cells` are only looked at, to see which libraries to have loaded."""
        started = self._started[allows]
        return started.popleft() if started else self._new_worker(allows)

    def keep_to_core(self, core: int) -> None:
        """Moves the processes that start workers to one core."""

    def _new_worker(self, allows: tuple[str, ...]) -> Worker:
        scratch = _new_scratch()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        # Each worker pays for its imports again, so it loads ahead only what the notebook is seen to use.
        likely = [module for module in self.preload if module in sys.modules]
        process = _start_module("autograder.engine.run.worker", scratch, *likely, *allows, **pipes)
        assert process.stdin and process.stdout

        def stop() -> int:
            # On Windows a virtual environment's python.exe starts the real one as its child.
            with suppress(psutil.Error, OSError):
                for child in psutil.Process(process.pid).children(recursive=True):
                    child.kill()
            process.kill()
            exit_code = process.wait()
            shutil.rmtree(scratch, ignore_errors=True)
            return exit_code

        return Worker(process.pid, process.stdin, process.stdout, scratch, stop)

    def close(self) -> None:
        for started in self._started.values():
            while started:
                worker = started.pop()
                with worker.requests, worker.replies:
                    worker.stop()


def _answer(control: socket.socket) -> Any:
    try:
        return json.loads(control.recv(CONTROL_MESSAGE_BYTES))
    except (OSError, ValueError):
        raise LaunchError(_TEMPLATE_ENDED) from None


def _ask(control: socket.socket, pipes: list[int]) -> int:
    try:
        socket.send_fds(control, [b"."], pipes)
    except OSError:
        raise LaunchError(_TEMPLATE_ENDED) from None
    finally:
        for pipe in pipes:
            os.close(pipe)
    return _answer(control)


class _Template:
    """The judge's end of template.py. Returns at once, while the template warms up."""

    def __init__(self, options: dict[str, Any]) -> None:
        self.scratch = _new_scratch()
        pairs = [socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET) for _ in options["stages"]]
        self.controls = [ours for ours, _ in pairs]
        sockets = [theirs.fileno() for _, theirs in pairs]
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "pass_fds": sockets}
        self.process = _start_module("autograder.engine.run.template", self.scratch, **streams)
        for _, theirs in pairs:
            theirs.close()
        assert self.process.stdin
        with self.process.stdin as stream:
            stream.write(json.dumps(options | {"sockets": sockets}).encode())

    @cached_property
    def missing(self) -> list[str]:
        return max(map(_answer, self.controls), key=len)

    def fork(self, stage: int) -> Worker:
        _ = self.missing  # Waits for the template.
        control = self.controls[stage]
        (request_out, request_in), (reply_out, reply_in) = os.pipe(), os.pipe()
        requests, replies = open(request_in, "wb"), open(reply_out, "rb")  # noqa: SIM115
        pid = _ask(control, [request_out, reply_in])
        return Worker(pid, requests, replies, self.scratch, lambda: _ask(control, []))

    def close(self) -> None:
        if "missing" not in vars(self):
            # Still warming up, so it has no worker.
            os.killpg(self.process.pid, signal.SIGKILL)
        for control in self.controls:
            control.shutdown(socket.SHUT_RDWR)
            control.close()
        self.process.wait()
        shutil.rmtree(self.scratch, ignore_errors=True)


class TemplateLauncher(Launcher):
    """Forks confined workers. An exercise with libraries of its own has its own template, so no other can read them."""

    def __init__(self, rules: Rules, private: Iterable[Path], *, preload: Iterable[str], as_nobody: bool) -> None:
        super().__init__(rules, preload=preload)
        self.stages = stages_of(self.preload)
        self.options = {
            "libraries": [*rules.libraries.allowed, *rules.libraries.their_dependencies],
            "stages": self.stages,
            "private": [str(path.resolve()) for path in private],
            "memory_bytes": rules.limits.memory_bytes,
            "as_nobody": as_nobody,
        }
        self._templates: dict[tuple[str, ...], _Template] = {}
        self.warm_up()

    @cached_property
    def missing(self) -> list[str]:
        return max((template.missing for template in self._templates.values()), key=len)

    def warm_up(self, allows: tuple[str, ...] = ()) -> None:
        if allows not in self._templates:
            self._templates[allows] = _Template(self.options | {"allows": allows})

    def start(self, allows: tuple[str, ...] = (), cells: Sequence[str] = ()) -> Worker:
        self.warm_up(allows)
        return self._templates[allows].fork(stage_for(self.stages, cells))

    def keep_to_core(self, core: int) -> None:
        for template in self._templates.values():
            original = psutil.Process(template.process.pid)
            for stage in (original, *original.children()):
                stage.cpu_affinity([core])

    def close(self) -> None:
        while self._templates:
            self._templates.popitem()[1].close()


def new_launcher(
    rules: Rules, private: Iterable[Path], *, preload: bool = True, as_nobody: bool = False, spares: int = 0
) -> Launcher:
    """`spares` is for a caller that waits for a person between jobs, on a system without templates."""
    modules = rules.libraries.preload if preload else []
    if sys.platform == "linux":
        return TemplateLauncher(rules, private, preload=modules, as_nobody=as_nobody)
    # Without a fork, loading ahead pays only in a worker that would otherwise be idle.
    return Launcher(rules, preload=modules if spares else [], spares=spares)
