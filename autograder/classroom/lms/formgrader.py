"""Runs nbgrader's formgrader for this machine alone."""

import os
import secrets
import signal
import socket
import subprocess
import sys
import time
import webbrowser
from contextlib import suppress
from urllib.parse import quote

from autograder.common.errors import UserError
from autograder.course.folder import Course

LOOPBACK = "127.0.0.1"
POLL_SECONDS, STOP_SECONDS = 0.1, 10


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


def serve_formgrader(course: Course, lesson: str | None, port: int, *, open_browser: bool) -> None:
    """Until Ctrl-C."""
    if _is_listening(port):
        raise UserError(f"Port {port} is in use. Give another with --port.")
    course.make_private_folder()
    token = secrets.token_hex(24)
    page = f"/formgrader/gradebook/{quote(lesson)}/{quote(lesson)}" if lesson else "/formgrader/gradebook"
    url = f"http://{LOOPBACK}:{port}{page}?token={token}"
    command = [
        *(sys.executable, "-m", "jupyter_server", f"--ServerApp.ip={LOOPBACK}", f"--ServerApp.port={port}"),
        *("--ServerApp.port_retries=0", "--ServerApp.allow_root=True", "--ServerApp.log_level=ERROR"),
        *(
            "--ServerApp.open_browser=False",
            f"--ServerApp.default_url={page}",
            f"--ServerApp.root_dir={course.root}",
        ),
        *("--ServerApp.terminals_enabled=False", "--ServerApp.answer_yes=True"),
        # Otherwise the login holds only below the first page, and formgrader's own requests are refused.
        "--IdentityProvider.cookie_options=path=/",
        "--ServerApp.jpserver_extensions=nbgrader.server_extensions.formgrader=True",
    ]
    # The token goes by environment, where other users cannot list it, and an empty folder stands for the
    # user's Jupyter configuration, which could turn it off.
    environment = os.environ | {
        "JUPYTER_TOKEN": token,
        "JUPYTER_CONFIG_DIR": str(course.private / "jupyter"),
    }
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    log_path = course.private / "formgrader.log"
    with (
        log_path.open("wb") as log,
        subprocess.Popen(command, cwd=course.root, env=environment, stdin=subprocess.DEVNULL, stderr=log) as server,
    ):
        try:
            while server.poll() is None and not _is_listening(port):
                time.sleep(POLL_SECONDS)
            if server.poll() is None:
                print(f"Mark at {url}\nPress Ctrl-C here when you are done.", flush=True)
                if open_browser:
                    webbrowser.open(url)
            if server.wait():
                raise UserError(f"formgrader stopped with an error. See {log_path}.")
        except KeyboardInterrupt:
            server.terminate()
            with suppress(subprocess.TimeoutExpired):
                server.wait(STOP_SECONDS)
            server.kill()
