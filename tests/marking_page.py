"""Drives the marking page by keyboard, as a marker does."""

import re
import signal
import subprocess
from contextlib import contextmanager

from helpers import ENVIRONMENT, SVMLAB
from playwright.sync_api import expect

HOSTILE = "</pre></div></script><script>window.taken = 1</script><img src=x onerror='window.taken = 1'>"


@contextmanager
def serving(course, port):
    """Runs `svmlab mark`, and gives its process and the address that it prints."""
    command = [SVMLAB, "mark", "--results", "out", "--no-browser", "--port", str(port)]
    with subprocess.Popen(command, cwd=course, env=ENVIRONMENT, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process, re.search(r"http://127\.0\.0\.1:\d+/\?token=[\w-]+", process.stdout.readline(), re.ASCII)[0]
        finally:
            process.send_signal(signal.SIGINT)
            process.communicate()


class Marker:
    def __init__(self, page, address):
        self.page = page
        self.errors, self.requests = [], []
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("request", lambda request: self.requests.append(request.url))
        page.goto(address)
        self.settle()

    def settle(self):
        """Waits until the page has acted on every key."""
        self.page.wait_for_selector("body[aria-busy=false]")

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)
            self.settle()

    def enter(self, key, *texts):
        """Opens a box with `key`, and fills in one field after another."""
        self.press(key)
        for position, text in enumerate(texts):
            if position:
                self.press("Tab")
            self.page.keyboard.insert_text(text)
        self.press("Enter")

    @property
    def answer(self):
        return self.page.inner_text("#answer")

    @property
    def score(self):
        return self.page.input_value("#score")

    @property
    def is_finished(self):
        return self.page.is_visible("#finished")

    def go_to(self, text):
        """The first answer to the present question that holds this text."""
        self.page.click("#strip i >> nth=0")
        self.settle()
        for _ in self.page.locator("#strip i").all():
            if text in self.answer:
                return
            self.press("ArrowRight")
        raise AssertionError(f"No answer holds {text!r}.")

    def wait_until_saved(self):
        expect(self.page.locator("#saved")).to_have_text("All saved", timeout=30_000)

    def download(self, path):
        with self.page.expect_download() as download:
            self.press("d")
        download.value.save_as(path)
        return path
