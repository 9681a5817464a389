"""Runs nbgrader's formgrader for this machine alone."""

import os
import secrets
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from autograder.errors import UserError

STOP_SECONDS = 10


def serve_formgrader(course_root: Path, lesson: str | None, port: int, *, open_browser: bool) -> None:
    """Until Ctrl-C."""
    token = secrets.token_hex(24)
    page = f"/formgrader/gradebook/{quote(lesson)}/{quote(lesson)}" if lesson else "/formgrader/gradebook"
    command = [
        *(sys.executable, "-m", "jupyter_server", "--ServerApp.ip=127.0.0.1", f"--ServerApp.port={port}"),
        *("--ServerApp.port_retries=0", "--ServerApp.allow_root=True", "--ServerApp.log_level=ERROR"),
        *(
            f"--ServerApp.open_browser={open_browser}",
            f"--ServerApp.default_url={page}",
            f"--ServerApp.root_dir={course_root}",
        ),
        *("--ServerApp.terminals_enabled=False", "--ServerApp.answer_yes=True"),
        "--ServerApp.jpserver_extensions=nbgrader.server_extensions.formgrader=True",
    ]
    # The token goes by environment, where other users cannot list it, and an empty folder stands for the
    # user's Jupyter configuration, which could turn it off.
    environment = os.environ | {
        "JUPYTER_TOKEN": token,
        "JUPYTER_CONFIG_DIR": str(course_root / ".svmlab" / "jupyter"),
    }
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with subprocess.Popen(command, cwd=course_root, env=environment, stdin=subprocess.DEVNULL) as server:
        try:
            print(
                f"Mark at http://127.0.0.1:{port}{page}?token={token}\nPress Ctrl-C here when you are done.",
                flush=True,
            )
            if server.wait():
                raise UserError(
                    f"formgrader stopped with an error. If port {port} is in use, give another with --port."
                )
        except KeyboardInterrupt:
            server.terminate()
            with suppress(subprocess.TimeoutExpired):
                server.wait(STOP_SECONDS)
            server.kill()
