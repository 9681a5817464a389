"""A real kernel, driven as JupyterLab drives it."""

import json
import os
from contextlib import contextmanager
from dataclasses import dataclass

from helpers import ENVIRONMENT, blank, position
from jupyter_client.manager import start_new_kernel

GREEN, AMBER, RED = "#1a7f37", "#bf8700", "#cf222e"
# Only so that a kernel that hangs cannot hold up the other tests.
TIMEOUT_SECONDS = 120


@dataclass
class Shown:
    text: str = ""
    html: str = ""

    @property
    def headline(self):
        return self.text.partition("\n")[0]

    @property
    def colour(self):
        return self.html.partition("border-left:4px solid ")[2][:7]


class Kernel:
    def __init__(self, manager, client):
        self.manager, self.client = manager, client

    def send(self, source, cell_id=None, deleted=()):
        content = {"code": source, "silent": False, "store_history": True, "allow_stdin": False}
        metadata = {"cellId": cell_id, "deletedCells": list(deleted)} if cell_id else {}
        request = self.client.session.msg("execute_request", content, metadata=metadata)
        self.client.shell_channel.send(request)
        return request["header"]["msg_id"]

    def messages(self):
        while True:
            yield self.client.get_iopub_msg(timeout=TIMEOUT_SECONDS)

    def output_of(self, request):
        shown = Shown()
        for message in self.messages():
            content = message["content"]
            if message["parent_header"].get("msg_id") != request or message["msg_type"] == "update_display_data":
                continue
            if content.get("execution_state") == "idle":
                self.client.get_shell_msg(timeout=TIMEOUT_SECONDS)
                return shown
            data = content.get("data", {})
            shown.text += content.get("text", "") + data.get("text/plain", "") + "\n".join(content.get("traceback", []))
            shown.html += data.get("text/html", "")

    def run(self, source, cell_id=None, deleted=()):
        return self.output_of(self.send(source, cell_id, deleted))

    def next_update(self):
        data = next(m for m in self.messages() if m["msg_type"] == "update_display_data")["content"]["data"]
        return Shown(data["text/plain"], data["text/html"])

    def check(self, name="distance", deleted=()):
        return self.run(f'lesson.check("{name}")', f"check_{name}", deleted)

    def set_up(self, lesson):
        made = blank(lesson)
        assert self.run(made["cells"][position(made, "setup")]["source"], "setup").text == ""

    def forget_cells(self):
        """Leaves it as after a restart, which would take far longer."""
        self.run("del get_ipython().history_manager.input_hist_raw[1:]")


def save(path, made):
    """Each save is later than the one before, even where the file system's clock is coarse."""
    latest = max((other.stat().st_mtime_ns for other in path.parent.glob("*.ipynb")), default=0)
    path.write_text(json.dumps(made), encoding="utf-8")
    os.utime(path, ns=(latest + 10**9,) * 2)


@contextmanager
def kernel_in(folder, **environment):
    variables = ENVIRONMENT | {"MPLBACKEND": "agg", "OPENBLAS_NUM_THREADS": "1"} | environment
    manager, client = start_new_kernel(cwd=str(folder), env=variables)
    try:
        yield Kernel(manager, client)
    finally:
        client.stop_channels()
        manager.shutdown_kernel()
