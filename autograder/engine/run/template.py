"""A warm process that only forks. It never sees a solution, an expected value or a submission.

Its standard input is a socket. Each message ends the running worker; one with two pipes starts the next.
"""

import gc
import importlib.util
import json
import os
import shutil
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from autograder.engine.extract.cells import parse_cell
from autograder.engine.run import worker
from autograder.engine.run.confine import Confinement
from autograder.engine.run.launch import CONTROL_MESSAGE_BYTES
from autograder.engine.run.randomness import Randomness
from autograder.engine.run.rehearsal import rehearse


class _HideOtherLibraries:
    """Confinement would answer a library's optional import with PermissionError, which it does not expect."""

    def __init__(self, visible: set[str]) -> None:
        self.visible = visible | sys.stdlib_module_names

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name.partition(".")[0] not in self.visible and not name.startswith("_sysconfigdata"):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def _import_with_dependencies(modules: list[str]) -> set[str]:
    """Gives the installed libraries that they turn out to be made of."""
    before = set(sys.modules)
    for module in modules:
        importlib.import_module(module)
    names = {name.partition(".")[0] for name in [*modules, *sys.modules.keys() - before]}
    return {name for name in names - sys.stdlib_module_names if getattr(sys.modules.get(name), "__spec__", None)}


def _import_ipythons_translator() -> None:
    """While it can still be read. IPython's own start-up is skipped: it is slow, and would enlarge every fork."""
    spec = None if "IPython" in sys.modules else importlib.util.find_spec("IPython")
    if spec:
        sys.modules["IPython"] = importlib.util.module_from_spec(spec)
    parse_cell(0, "%magic")
    if spec:
        del sys.modules["IPython"]


def _become_worker(
    control: socket.socket, pipes: list[int], confinement: Confinement, randomness: Randomness
) -> NoReturn:
    try:
        control.detach()
        os.setpgid(0, 0)
        worker.silence_standard_streams()
        confinement.enter()
        worker.serve(open(pipes[0], "rb"), open(pipes[1], "wb"), randomness)  # noqa: SIM115
    finally:
        os._exit(1)


def _end(pid: int, scratch: Path) -> int:
    os.kill(pid, signal.SIGKILL)
    # Where nothing stops a worker from starting processes, they are in its group.
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(pid, signal.SIGKILL)
    exit_code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    for path in scratch.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink()
    return exit_code


def main() -> None:
    control = socket.socket(fileno=0)
    scratch = Path.cwd()
    pid = 0
    # Imports make little garbage.
    gc.disable()
    try:
        options = json.loads(control.recv(CONTROL_MESSAGE_BYTES))
        libraries = [*options["libraries"], *_import_with_dependencies(options["allows"])]
        randomness = worker.prepare(options["preload"])
        _import_ipythons_translator()
        if options["preload"]:
            rehearse(randomness)
        confinement = Confinement(libraries, options["private"], scratch, options["memory_bytes"], options["as_nobody"])
        sys.meta_path.insert(0, _HideOtherLibraries(set(libraries)))
        # A fork copies each page that the collector touches.
        gc.freeze()
        gc.enable()
        control.send(json.dumps(confinement.missing).encode())
        while True:
            message, pipes, _, _ = socket.recv_fds(control, 1, 2)
            if not message:
                break
            if pipes:
                answer = pid = os.fork() or _become_worker(control, pipes, confinement, randomness)
                for pipe in pipes:
                    os.close(pipe)
            else:
                ended, pid = pid, 0
                answer = _end(ended, scratch)
            control.send(json.dumps(answer).encode())
    except ConnectionError:
        pass  # The grader has gone.
    finally:
        if pid:
            _end(pid, scratch)
        shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)


if __name__ == "__main__":
    main()
