"""A warm process that only forks. It never sees a solution, an expected value or a submission.

It forks a copy of itself at each stage of preloading, and each stage inherits a socket of its own. Each message there
ends the running worker; one with two pipes starts the next. The options come on standard input.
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
from typing import Any, NoReturn

from autograder.engine.extract.cells import parse_cell
from autograder.engine.run import worker
from autograder.engine.run.confine import Confinement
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
        control.close()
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


def _load_stages(options: dict[str, Any], controls: list[socket.socket], randomness: Randomness) -> socket.socket:
    """Returns once in each stage's process, with that stage's socket. The last stage is the original process."""
    for modules, control in zip(options["stages"], controls, strict=True):
        worker.load_ahead(modules)
        if len(controls) > 1:
            rehearse(["numpy"] if control is controls[0] else modules, randomness)
        if control is controls[-1] or not os.fork():
            break
    for other in controls:
        if other is not control:
            other.close()
    return control


def _serve(control: socket.socket, scratch: Path, confinement: Confinement, randomness: Randomness) -> None:
    pid = 0
    try:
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


def main() -> None:
    scratch, original = Path.cwd(), os.getpid()
    # Imports make little garbage.
    gc.disable()
    try:
        options = json.load(sys.stdin)
        libraries = [*options["libraries"], *_import_with_dependencies(options["allows"])]
        randomness = worker.prepare()
        _import_ipythons_translator()
        control = _load_stages(options, [socket.socket(fileno=number) for number in options["sockets"]], randomness)
        confinement = Confinement(libraries, options["private"], scratch, options["memory_bytes"], options["as_nobody"])
        sys.meta_path.insert(0, _HideOtherLibraries(set(libraries)))
        # A fork copies each page that the collector touches.
        gc.freeze()
        gc.enable()
        _serve(control, scratch, confinement, randomness)
        # The earlier stages end at the same time.
        with suppress(ChildProcessError):
            while os.wait():
                pass
    finally:
        if os.getpid() == original:
            shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)


if __name__ == "__main__":
    main()
