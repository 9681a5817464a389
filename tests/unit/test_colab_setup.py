"""The set-up cell's lines for Colab, with pip imitated. `make test-install` runs them with the real pip."""

import functools
import shutil
import sys
import threading
from http.server import HTTPServer, SimpleHTTPRequestHandler

import nbformat
import pytest
from colab import colab_environment, zipped
from helpers import run, write

from autograder.authoring.colab import add_colab_setup

KERNEL = """
import os, sys
sys.path.insert(0, os.environ.get("PYTHONPATH", ""))
if "COLAB_UPLOAD" in os.environ:
    import google.colab

class get_ipython:
    def run_line_magic(self, name, line):
        print(name, line)
"""


def run_setup(folder, handout_url="", *, env, code=0):
    cell = nbformat.v4.new_code_cell("print('ready')", metadata={"nbgrader": {"grade_id": "setup"}})
    add_colab_setup(nbformat.v4.new_notebook(cells=[cell]), handout_url)
    folder.mkdir(exist_ok=True)
    # Without site-packages, as on a machine that has no handout yet.
    return run(sys.executable, "-S", "-P", "-c", KERNEL + cell.source, cwd=folder, env=env, code=code)


@pytest.fixture
def handout(tmp_path):
    return write(tmp_path / "my-handout-main" / "svmlab.toml", "").parent


def installed_folder(output):
    [line] = [line for line in output.splitlines() if "--no-deps" in line]
    return line.split('"')[1]


@pytest.mark.parametrize("in_a_folder", [False, True])
def test_an_uploaded_zip_is_installed_by_its_path_and_never_by_a_name(tmp_path, handout, in_a_folder):
    upload = zipped(handout, tmp_path / "教材 (1).zip", in_a_folder=in_a_folder)
    output = run_setup(tmp_path / "content", env=colab_environment(tmp_path, upload))
    assert installed_folder(output) == str(tmp_path / "content" / "handout" / (handout.name if in_a_folder else ""))


def test_a_folder_that_is_already_there_needs_no_upload(tmp_path, handout):
    there = shutil.copytree(handout, tmp_path / "content" / "course")
    assert installed_folder(run_setup(tmp_path / "content", env=colab_environment(tmp_path))) == str(there)


def test_the_instructors_address_is_fetched(tmp_path, handout):
    zipped(handout, tmp_path / "served" / "main.zip", in_a_folder=True)
    files = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path / "served")
    with HTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/main.zip"
        output = run_setup(tmp_path / "content", address, env=colab_environment(tmp_path) | {"no_proxy": "*"})
    assert installed_folder(output).endswith(handout.name)


def test_another_zip_installs_nothing(tmp_path):
    upload = zipped(write(tmp_path / "photos" / "a.png", "").parent, tmp_path / "photos.zip", in_a_folder=True)
    output = run_setup(tmp_path / "content", env=colab_environment(tmp_path, upload), code=1)
    assert "not the handout" in output and "pip install" not in output


def test_anywhere_else_nothing_happens(tmp_path):
    assert run_setup(tmp_path / "content", env={}) == "ready\n"
