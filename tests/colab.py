"""An imitation of Colab: its module with `files.upload`, and a machine that has nothing but the notebook."""

import shutil

from helpers import write

_MODULE = """
import os, shutil

class files:
    def upload():
        chosen = os.environ["COLAB_UPLOAD"]
        shutil.copy(chosen, ".")
        return {os.path.basename(chosen): b""}
"""


def colab_environment(folder, upload=""):
    """Variables under which `import google.colab` works, and the student answers its dialogue with `upload`."""
    write(folder / "colab_modules" / "google" / "colab.py", _MODULE)
    write(folder / "colab_modules" / "sitecustomize.py", "import google.colab")
    return {"PYTHONPATH": str(folder / "colab_modules"), "COLAB_UPLOAD": str(upload)}


def zipped(handout, target, *, in_a_folder):
    root, base = (handout.parent, handout.name) if in_a_folder else (handout, ".")
    return shutil.make_archive(target.with_suffix(""), "zip", root, base)
