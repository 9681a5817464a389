import os
import shutil
import signal
import socket

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("helpers")
from helpers import svmlab  # noqa: E402

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# A shell's background jobs ignore Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def new_course(tmp_path_factory):
    """Makes a fresh copy of the course."""
    original = tmp_path_factory.mktemp("original")
    svmlab("init", original, cwd=original)
    return lambda: shutil.copytree(original, tmp_path_factory.mktemp("work") / "course")


@pytest.fixture
def course(new_course):
    return new_course()


@pytest.fixture
def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@pytest.fixture
def page():
    executable = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    if not executable:
        pytest.skip("needs chromium on PATH, or its path in CHROMIUM")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        # Nothing but this machine is reached, whatever a page asks for.
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=executable, args=[offline, "--disable-quic"])
        yield browser.new_page()
        browser.close()
