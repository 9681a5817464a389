"""Starts workers: as confined forks of a template on Linux, and as plain processes elsewhere."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, Any

import autograder
from autograder.common.errors import UserError
from autograder.engine.rules import Rules

CONTROL_MESSAGE_BYTES = 2**16
# What Python and NumPy need in order to start. Nothing else of the instructor's environment is passed on.
_INHERITED_VARIABLES = (
    "LD_LIBRARY_PATH",
    "OPENBLAS_CORETYPE",
    "OPENBLAS_L2_SIZE",
    "PYTHONHOME",
    "SYSTEMROOT",
)
_THREAD_VARIABLES = ("MKL_NUM_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
# Tiny arrays gain nothing from threads, which would use up CPU time by waiting.
SINGLE_THREADED = dict.fromkeys(_THREAD_VARIABLES, "1")
_TEMPLATE_ENDED = "The process that starts students' code has ended. Run the command again to finish."


class LaunchError(UserError):
    """A worker could not be started or stopped. Never the student's fault."""


@dataclass
class Worker:
    pid: int
    jobs: IO[bytes]
    replies: IO[bytes]
    # Ends the process and gives its exit code.
    stop: Callable[[], int]


class Launcher:
    """Starts a new interpreter for each worker, without confinement. Works on any system."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.scratch = Path(tempfile.mkdtemp(prefix="svmlab-")).resolve()

    @cached_property
    def missing(self) -> list[str]:
        """The means of confinement that this system lacks."""
        return ["Landlock and seccomp (both are part of Linux)"]

    def _start_module(self, module: str, **streams: Any) -> subprocess.Popen[bytes]:
        import_path = [
            *filter(None, sys.path[0 if sys.flags.safe_path else 1 :]),
            str(Path(autograder.__file__).parents[1]),
        ]
        environment = {name: os.environ[name] for name in _INHERITED_VARIABLES if name in os.environ}
        environment |= SINGLE_THREADED | dict.fromkeys(("HOME", "TEMP", "TMPDIR", "USERPROFILE"), str(self.scratch))
        environment |= {"PYTHONHASHSEED": "0", "PYTHONPATH": os.pathsep.join(import_path), "PYTHONUTF8": "1"}
        # In a session of its own, Ctrl-C cannot look like a crash of the student's code.
        return subprocess.Popen(
            [sys.executable, "-P", "-m", module],
            env=environment,
            cwd=self.scratch,
            start_new_session=True,
            **streams,
        )

    def start(self) -> Worker:
        process = self._start_module("autograder.engine.run.worker", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert process.stdin and process.stdout

        def stop() -> int:
            process.kill()
            return process.wait()

        return Worker(process.pid, process.stdin, process.stdout, stop)

    def close(self) -> None:
        shutil.rmtree(self.scratch, ignore_errors=True)


class TemplateLauncher(Launcher):
    """Returns at once, while the template warms up."""

    def __init__(self, rules: Rules, private: Iterable[Path], *, preload: bool, as_nobody: bool) -> None:
        super().__init__(rules)
        self.control, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        with theirs:
            self.template = self._start_module(
                "autograder.engine.run.template", stdin=theirs, stdout=subprocess.DEVNULL
            )
        options = {
            "libraries": [*rules.libraries.allowed, *rules.libraries.their_dependencies],
            "preload": rules.libraries.preload if preload else [],
            "private": [str(path.resolve()) for path in private],
            "memory_bytes": rules.limits.memory_bytes,
            "as_nobody": as_nobody,
        }
        self.control.send(json.dumps(options).encode())

    def _answer(self) -> Any:
        try:
            return json.loads(self.control.recv(CONTROL_MESSAGE_BYTES))
        except (OSError, ValueError):
            raise LaunchError(_TEMPLATE_ENDED) from None

    def _ask(self, pipes: list[int]) -> int:
        try:
            socket.send_fds(self.control, [b"."], pipes)
        except OSError:
            raise LaunchError(_TEMPLATE_ENDED) from None
        finally:
            for pipe in pipes:
                os.close(pipe)
        return self._answer()

    @cached_property
    def missing(self) -> list[str]:
        return self._answer()

    def start(self) -> Worker:
        _ = self.missing  # Waits for the template.
        (job_out, job_in), (reply_out, reply_in) = os.pipe(), os.pipe()
        jobs, replies = open(job_in, "wb"), open(reply_out, "rb")  # noqa: SIM115
        return Worker(self._ask([job_out, reply_in]), jobs, replies, lambda: self._ask([]))

    def close(self) -> None:
        if "missing" not in vars(self):
            self.template.kill()  # Still warming up, so it has no worker.
        self.control.shutdown(socket.SHUT_RDWR)
        self.control.close()
        self.template.wait()
        super().close()


def new_launcher(rules: Rules, private: Iterable[Path], *, preload: bool = True, as_nobody: bool = False) -> Launcher:
    if sys.platform == "linux":
        return TemplateLauncher(rules, private, preload=preload, as_nobody=as_nobody)
    return Launcher(rules)
